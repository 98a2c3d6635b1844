import { setTimeout as sleep } from "node:timers/promises";
import { figure, type Figure } from "../scenario.js";

/** By nearest rank. */
export function percentile(samples: number[], percent: number): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
  if (value === undefined) throw new Error("There are no samples.");
  return value;
}

/** Takes samples one after another. The pauses vary, so that they cannot fall in step with a timer. */
export async function sample<T>(
  count: number,
  pauseMs: number,
  take: (index: number) => Promise<T>,
): Promise<T[]> {
  const samples: T[] = [];
  for (let index = 0; index < count; index++) {
    await sleep(pauseMs * (0.75 + Math.random() / 2));
    samples.push(await take(index));
  }
  return samples;
}

export const latency = (
  measure: string,
  samplesMs: number[],
  targets: { p50?: number; p95?: number } = {},
): Figure[] => [
  figure(`${measure}, p50`, percentile(samplesMs, 50), "ms", targets.p50),
  figure(`${measure}, p95`, percentile(samplesMs, 95), "ms", targets.p95),
];

export async function timeMs(job: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await job();
  return performance.now() - startedAt;
}
