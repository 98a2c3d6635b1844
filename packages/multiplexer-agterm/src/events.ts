import { spawn, type ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import type { Environment, Logger, MultiplexerEvent } from "@ccgram/session-core/ports";
import * as z from "zod";
import { commonOptions, PROGRAM } from "./control.js";

const RETRY_MS = { first: 1000, longest: 30_000 };
const SessionEvent = z.object({ kind: z.enum(["status", "notify"]), session: z.string().toUpperCase() });

/** Follows agterm's event log until the returned function is called. */
export function followEvents(
  env: Environment,
  logger: Logger,
  emit: (event: MultiplexerEvent) => void,
): () => void {
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  let retryMs = RETRY_MS.first;

  function follow(): void {
    const startedAt = performance.now();
    const reader = spawn(PROGRAM, ["events", ...commonOptions(env)], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    child = reader;
    createInterface({ input: reader.stdout }).on("line", (line) => child && emit(cueOf(line)));
    reader.on("error", (err) => logger.debug({ err }, "could not follow agterm's events"));
    reader.on("close", () => {
      if (!child) return;
      if (performance.now() - startedAt > RETRY_MS.longest) retryMs = RETRY_MS.first;
      timer = setTimeout(() => {
        follow();
        // The log starts from now, so whatever happened meanwhile is found by listing.
        emit({ type: "changed" });
      }, retryMs);
      retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
    });
  }

  follow();
  return () => {
    clearTimeout(timer);
    child?.kill();
    child = undefined;
  };
}

function cueOf(line: string): MultiplexerEvent {
  try {
    return { type: "activity", target: SessionEvent.parse(JSON.parse(line)).session };
  } catch {
    // Every other kind, known or new, may have changed the tree.
    return { type: "changed" };
  }
}
