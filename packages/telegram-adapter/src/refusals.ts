import { ProtocolError } from "@ccgram/protocol";
import type { Bot } from "./bot.js";
import { inSession, type InSession, type Tap, type Visit } from "./inbox/incoming.js";

/** Thrown by a handler, it reaches the user as these words. */
export const refusal = (reason: string): ProtocolError => new ProtocolError("invalid_request", reason);

export function requireSession<V extends Visit>(visit: V): InSession<V> {
  if (inSession(visit)) return visit;
  throw refusal("There is no session here. Use this in a session's topic.");
}

/** The same, for a session whose terminal can still be shown and typed into. */
export function requireTerminal<V extends Visit>(visit: V): InSession<V> {
  const found = requireSession(visit);
  if (found.session.status.state === "dead") throw refusal("The terminal is gone.");
  return found;
}

/** For a message whose buttons exclude each other, even when tapped faster than the message changes. */
export function requireUndecided(bot: Bot, { place, messageId, id }: Tap): void {
  if (!bot.tokens.claim(place, `decision:${messageId}`, id)) throw refusal("That was already decided.");
}
