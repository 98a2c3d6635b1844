import { setTimeout as sleep } from "node:timers/promises";

type Falsy = false | 0 | "" | null | undefined;

export interface WaitOptions {
  /** Bounds a failure only, so the default allows for a loaded machine. */
  timeoutMs?: number;
  /** What to add to the error, such as the screen as it was last seen. */
  explain?: () => string | Promise<string>;
}

/** Resolves with the first truthy value of `probe`. */
export async function waitFor<T>(
  what: string,
  probe: () => T | Falsy | Promise<T | Falsy>,
  { timeoutMs = 60_000, explain }: WaitOptions = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 1.5, 100)) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) {
      throw new Error(`Timed out waiting for ${what}.${explain ? `\n${await explain()}` : ""}`);
    }
    await sleep(pauseMs);
  }
}

/** Milliseconds since the epoch, with fractions. Comparable between processes on one machine. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}
