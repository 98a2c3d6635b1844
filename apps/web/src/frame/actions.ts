import { ApiError, type Client } from "@ccgram/client";
import type { ActionIntent, Session } from "@ccgram/protocol";

export const messageOf = (what: unknown): string => (what instanceof Error ? what.message : String(what));

export const UNKNOWN_OUTCOME = "It may or may not have been typed. Look at the terminal.";

/** Whether the same action must be sent again to learn what became of it. */
export const isUnanswered = (error: unknown): boolean =>
  error instanceof ApiError && (error.code === "unreachable" || error.code === "rate_limited");

/** Rejects unless the action reached the terminal. A tap is not retried for long: the screen moves on. */
export async function act(
  client: Client,
  session: Pick<Session, "id" | "bindingVersion">,
  intent: ActionIntent,
  id?: string,
): Promise<void> {
  const { outcome, error } = await client
    .act(session, intent, { id, retryForMs: 3000 })
    .catch((cause: unknown) => {
      if (!(cause instanceof ApiError) || cause.code !== "unreachable") throw cause;
      throw new ApiError(cause.code, `${cause.message} ${UNKNOWN_OUTCOME}`);
    });
  if (outcome === "unknown") throw new Error(UNKNOWN_OUTCOME);
  if (outcome === "rejected") throw new Error(error?.message ?? "Nothing was typed.");
}
