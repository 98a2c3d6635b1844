import type { InputOutcome } from "@ccgram/session-core/ports";

export const DONE: InputOutcome = { type: "done" };

/** How long an agent may take to show that it took some input. It only bounds a failure. */
export const CONFIRM_MS = 8000;

export function refused(message: string, retry = false): InputOutcome {
  return { type: "refused", message, retry };
}

export function unconfirmed(message: string): InputOutcome {
  return { type: "unconfirmed", message };
}
