import type { Logger } from "@ccgram/session-core/ports";
import { messageOf } from "../failure.js";

type Ending =
  { type: "signal"; signal: NodeJS.Signals } | { type: "restart" } | { type: "failure"; error: unknown };

export interface Lifetime {
  /** The first reason counts. */
  end(ending: Ending): void;
  ended: Promise<Ending>;
  /** What a first Ctrl-C should warn of instead of stopping, if anything. */
  objection: () => Promise<string | null>;
  /** Gives the signals back, once everything has stopped. */
  release(): void;
}

/** Every step of a shutdown has its own bound. This one catches a step that hangs all the same. */
const FORCE_EXIT_MS = 30_000;
/** How long after a warning a Ctrl-C counts as its answer. */
const CONFIRM_MS = 60_000;

/** The goodbye's reason. */
export function describeEnding(ending: Ending): string {
  if (ending.type === "restart") return "restarting";
  if (ending.type === "failure") return messageOf(ending.error);
  if (ending.signal === "SIGINT") return "Ctrl-C (SIGINT)";
  return ending.signal === "SIGHUP" ? "its terminal was closed (SIGHUP)" : `asked to stop (${ending.signal})`;
}

/** Turns signals and uncaught errors into one orderly ending. */
export function watchLifetime(logger: Logger): Lifetime {
  let settle: (ending: Ending) => void;
  let deadline: NodeJS.Timeout | undefined;
  let interrupted = false;
  let warnedAt = -Infinity;

  function force(reason: string): never {
    logger.error({}, reason);
    process.exit(1);
  }

  async function onSignal(signal: NodeJS.Signals): Promise<void> {
    if (signal === "SIGINT") {
      if (interrupted) force("Stopped at once, by a second Ctrl-C");
      const mayAsk = process.stdin.isTTY && performance.now() - warnedAt > CONFIRM_MS;
      const objection = mayAsk ? await lifetime.objection().catch(() => null) : null;
      if (objection) {
        warnedAt = performance.now();
        return logger.warn({}, `${objection} Press Ctrl-C again to stop`);
      }
      interrupted = true;
    }
    lifetime.end({ type: "signal", signal });
  }

  const listener = (signal: NodeJS.Signals): void => void onSignal(signal);
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, listener);
  // One broken session must not take the others with it.
  process.on("unhandledRejection", (err) => logger.error({ err }, "A background task failed"));
  process.on("uncaughtException", (error) => {
    logger.error({ err: error }, "Unexpected failure");
    lifetime.end({ type: "failure", error });
  });
  // A terminal that was closed takes no more log lines.
  process.stderr.on("error", () => {});

  const lifetime: Lifetime = {
    ended: new Promise((resolve) => (settle = resolve)),
    objection: () => Promise.resolve(null),
    end(ending) {
      deadline ??= setTimeout(force, FORCE_EXIT_MS, "Shutting down took too long");
      settle(ending);
    },
    release() {
      clearTimeout(deadline);
      for (const signal of signals) process.off(signal, listener);
    },
  };
  return lifetime;
}
