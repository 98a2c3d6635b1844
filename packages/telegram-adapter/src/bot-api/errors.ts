export type FailureKind =
  /** No connection was made, so nothing happened. */
  | "unreachable"
  /** A time-out, a cut connection or a 5xx: it may have happened. */
  | "unconfirmed"
  | "throttled"
  | "unauthorized"
  | "conflict"
  | "not_modified"
  | "message_gone"
  | "topic_gone"
  | "topic_closed"
  | "no_topics"
  | "no_rights"
  | "removed"
  | "migrated"
  /** Telegram will never take this call. */
  | "refused"
  /** The adapter stopped first. */
  | "stopped";

/** Every failed Bot API call. It holds neither the token nor what was being sent. */
export class BotApiError extends Error {
  override readonly name = "BotApiError";

  constructor(
    readonly kind: FailureKind,
    readonly method: string,
    readonly description: string,
    readonly details: { retryAfterMs?: number; migratedTo?: number } = {},
  ) {
    super(`${method}: ${description}`);
  }
}

export function failedWith(error: unknown, ...kinds: FailureKind[]): error is BotApiError {
  return error instanceof BotApiError && kinds.includes(error.kind);
}

const DESCRIPTIONS: [RegExp, FailureKind][] = [
  [/topic_not_modified|message is not modified/i, "not_modified"],
  [/message thread not found|topic_id_invalid|topic_deleted/i, "topic_gone"],
  [/topic_closed/i, "topic_closed"],
  [/message to .* not found|message can't be (edited|deleted)|message_id_invalid/i, "message_gone"],
  [/is not a (supergroup )?forum/i, "no_topics"],
  [/not enough rights|chat_admin_required|have no rights|chat_write_forbidden/i, "no_rights"],
  [/upgraded to a supergroup/i, "migrated"],
  [/chat not found/i, "removed"],
];

export function kindOfRefusal(code: number, description: string): FailureKind {
  if (code >= 500) return "unconfirmed";
  if (code === 429) return "throttled";
  if (code === 409) return "conflict";
  // Telegram answers 404 to a token of the wrong shape.
  if (code === 401 || code === 404) return "unauthorized";
  const known = DESCRIPTIONS.find(([pattern]) => pattern.test(description));
  return known?.[1] ?? (code === 403 ? "removed" : "refused");
}
