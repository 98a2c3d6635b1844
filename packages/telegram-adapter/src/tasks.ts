import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@ccgram/session-core/ports";
import { isDiskFailure } from "@ccgram/session-core/store";
import { failedWith } from "./bot-api/errors.js";
import { placeKey, placeOf, type Place } from "./place.js";

/** Brings one place up to date. Runs never overlap, and pokes during a run ask for one more. */
export interface Worker {
  poke(place: Place): void;
  /** Of several times, the earliest wins. */
  pokeIn(place: Place, delayMs: number): void;
}

/** Owns the work that nobody awaits, so that shutdown can. */
export interface Tasks {
  /** Aborted when the adapter begins to stop. */
  readonly signal: AbortSignal;
  /** Logs a failure under `name`. */
  run(name: string, work: () => unknown): void;
  /** A run that throws is tried again, after a pause that grows to a minute. */
  worker(name: string, work: (place: Place) => Promise<void>): Worker;
  /** Like `setTimeout`, but ends with the adapter. Returns its cancellation. */
  after(delayMs: number, name: string, work: () => unknown): () => void;
  /** For a step that must not be skipped: repeats it for as long as the disk fails it, or until the adapter stops. */
  despiteDisk(step: () => unknown): Promise<void>;
  stop(): void;
  settled(): Promise<void>;
}

export function createTasks(logger: Logger): Tasks {
  const stopping = new AbortController();
  const running = new Set<Promise<void>>();
  const timers = new Set<NodeJS.Timeout>();

  function run(name: string, work: () => unknown): void {
    const task = (async () => {
      await work();
    })()
      .catch((err: unknown) => {
        if (!failedWith(err, "stopped")) logger.warn({ err }, `Telegram: ${name} failed`);
      })
      .finally(() => running.delete(task));
    running.add(task);
  }

  function after(delayMs: number, name: string, work: () => unknown): () => void {
    if (stopping.signal.aborted) return () => {};
    const timer = setTimeout(() => {
      timers.delete(timer);
      run(name, work);
    }, delayMs);
    timers.add(timer);
    return () => {
      clearTimeout(timer);
      timers.delete(timer);
    };
  }

  function worker(name: string, work: (place: Place) => Promise<void>): Worker {
    const busy = new Map<string, { again: boolean }>();
    const due = new Map<string, { at: number; cancel(): void }>();
    const failures = new Map<string, number>();

    function poke(place: Place): void {
      if (stopping.signal.aborted) return;
      const key = placeKey(place);
      const current = busy.get(key);
      if (current) return void (current.again = true);
      const state = { again: false };
      busy.set(key, state);
      run(name, async () => {
        try {
          do {
            state.again = false;
            await work(placeOf(place));
            failures.delete(key);
          } while (state.again && !stopping.signal.aborted);
        } catch (error) {
          const count = failures.get(key) ?? 0;
          failures.set(key, count + 1);
          pokeIn(place, Math.min(60_000, 1000 * 2 ** count));
          throw error;
        } finally {
          busy.delete(key);
        }
      });
    }

    function pokeIn(place: Place, delayMs: number): void {
      const key = placeKey(place);
      const at = performance.now() + delayMs;
      if ((due.get(key)?.at ?? Infinity) <= at) return;
      due.get(key)?.cancel();
      const cancel = after(delayMs, name, () => {
        due.delete(key);
        poke(place);
      });
      due.set(key, { at, cancel });
    }

    return { poke, pokeIn };
  }

  async function despiteDisk(step: () => unknown): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        await step();
        return;
      } catch (err) {
        if (!isDiskFailure(err) || stopping.signal.aborted) throw err;
        if (failures === 0) logger.warn({ err }, "Telegram: waiting until the disk takes writes again");
        await sleep(Math.min(60_000, 250 * 2 ** failures), undefined, { signal: stopping.signal }).catch(
          () => {},
        );
      }
    }
  }

  return {
    despiteDisk,
    signal: stopping.signal,
    run,
    after,
    worker,
    stop() {
      stopping.abort();
      for (const timer of timers) clearTimeout(timer);
    },
    async settled() {
      while (running.size > 0) await Promise.all(running);
    },
  };
}
