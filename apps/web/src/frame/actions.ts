import type { Client } from "@ccgram/client";
import type { ActionIntent, Session } from "@ccgram/protocol";

export const messageOf = (what: unknown): string => (what instanceof Error ? what.message : String(what));

export const UNKNOWN_OUTCOME = "It may or may not have been typed. Look at the terminal.";

/** Rejects unless the action reached the terminal. A tap is not retried for long: the screen moves on. */
export async function act(client: Client, session: Session, intent: ActionIntent): Promise<void> {
  const { outcome, error } = await client.act(session, intent, { retryForMs: 3000 });
  if (outcome === "unknown") throw new Error(UNKNOWN_OUTCOME);
  if (outcome === "rejected") throw new Error(error?.message ?? "Nothing was typed.");
}
