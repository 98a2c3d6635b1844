import { backoffMs } from "./backoff.js";
import { hasCode, type ApiError } from "./errors.js";

interface LoaderSteps<Snapshot, Change> {
  load(): Promise<Snapshot>;
  reset(snapshot: Snapshot): void;
  apply(change: Change): void;
  /** After a snapshot, a change or a failure. */
  settled(error: ApiError | null): void;
}

export interface Loader<Change> {
  reload(): void;
  push(change: Change): void;
  close(): void;
}

/** Joins a snapshot to a stream: changes that arrive while it loads are applied on top of it. Retries by itself. */
export function createLoader<Snapshot, Change>(steps: LoaderSteps<Snapshot, Change>): Loader<Change> {
  let waiting: Change[] | undefined;
  let current = false;
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    clearTimeout(timer);
    waiting = undefined;
    current = false;
  }

  function reload(): void {
    close();
    const mine: Change[] = (waiting = []);
    steps.load().then(
      (snapshot) => {
        if (waiting !== mine) return;
        waiting = undefined;
        current = true;
        failures = 0;
        steps.reset(snapshot);
        for (const change of mine) steps.apply(change);
        steps.settled(null);
      },
      (error: ApiError) => {
        if (waiting !== mine) return;
        waiting = undefined;
        const final = hasCode(error, "not_found") || hasCode(error, "unauthorized");
        if (!final) timer = setTimeout(reload, backoffMs(failures++));
        steps.settled(error);
      },
    );
  }

  return {
    reload,
    close,
    push(change) {
      waiting?.push(change);
      if (!current) return;
      steps.apply(change);
      steps.settled(null);
    },
  };
}
