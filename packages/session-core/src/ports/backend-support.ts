import { stat } from "node:fs/promises";

/** Given a missing folder, terminals start somewhere else without a word. */
export async function requireFolder(directory: string): Promise<void> {
  const found = await stat(directory).catch(() => null);
  if (!found?.isDirectory()) throw new Error(`The folder ${directory} does not exist.`);
}

export interface FollowUps {
  /** Starts the series again for this target. */
  begin(target: string): void;
  cancel(): void;
}

/** For a backend that reports no output: cues at growing gaps after input, while its effect may be showing. */
export function createFollowUps(gapsMs: readonly number[], cue: (target: string) => void): FollowUps {
  const timers = new Map<string, NodeJS.Timeout>();
  function schedule(target: string, step: number): void {
    clearTimeout(timers.get(target));
    timers.delete(target);
    if (step === gapsMs.length) return;
    const fire = (): void => {
      schedule(target, step + 1);
      cue(target);
    };
    timers.set(target, setTimeout(fire, gapsMs[step]).unref());
  }
  return {
    begin: (target) => schedule(target, 0),
    cancel() {
      for (const timer of timers.values()) clearTimeout(timer);
      timers.clear();
    },
  };
}
