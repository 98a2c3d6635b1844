import { now } from "@ccgram/agent-lab";
import { readdirSync, readFileSync } from "node:fs";

export interface Sample {
  minute: number;
  memoryMiB: number;
  descriptors: number;
}

const ALLOWED_GROWTH = { memoryMiB: 5, descriptors: 4 };

export function sample(pid: number, sinceMs: number): Sample {
  const residentKiB = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  return {
    minute: (now() - sinceMs) / 60_000,
    memoryMiB: Number(residentKiB) / 1024,
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
  };
}

/** What grew from the middle third of a soak to its last. The first third is left for the heap to warm up. */
export function leaks(samples: Sample[]): string[] {
  const third = Math.floor(samples.length / 3);
  return (["memoryMiB", "descriptors"] as const).flatMap((resource) => {
    const median = (part: Sample[]): number =>
      part.map((each) => each[resource]).sort((a, b) => a - b)[part.length >> 1] ?? 0;
    const [middle, last] = [median(samples.slice(third, 2 * third)), median(samples.slice(2 * third))];
    return last - middle > ALLOWED_GROWTH[resource]
      ? `${resource} rose from ${middle.toFixed(0)} to ${last.toFixed(0)}`
      : [];
  });
}
