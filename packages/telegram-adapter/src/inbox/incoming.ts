import type { Message } from "@grammyjs/types";
import type { Session } from "@ccgram/protocol";
import type { Place } from "../place.js";
import type { BoundTopic } from "../topics/topics.js";
import type { Pieces } from "./pieces.js";

/** Something that an allowed user did. After a crash it is handled again, with the same `id`. */
export interface Visit {
  /** A UUID, fit for an action id. */
  id: string;
  place: Place;
  userId: number;
  /** The user's message, or the one whose button was tapped. */
  messageId: number;
  /** Both are null in General and in a topic that is not bound. */
  topic: BoundTopic | null;
  session: Session | null;
}

export interface Incoming extends Visit {
  message: Message;
  /** Every message of an album or of a split paste; otherwise `message` alone. */
  messages: Message[];
  pieces: Pieces;
  /** The text or the caption, with a split paste joined and a rich message flattened. */
  text: string;
  /** What the user quoted, or else the text of the message that was replied to. */
  quoted: string | null;
  /** A leading `/` or `!` is no command of the user's: the words are forwarded, or an exclamation. */
  literal: boolean;
  writtenAt: number;
  /** It was sent while ccgram was not running. */
  late: boolean;
}

export interface Tap extends Visit {
  /** Shows a toast. Only the first call counts, and after a second the tap is answered with nothing. */
  answer(text?: string, options?: { alert?: boolean }): void;
}

export type InSession<V extends Visit> = V & { topic: BoundTopic; session: Session };

export function inSession<V extends Visit>(visit: V): visit is InSession<V> {
  return visit.topic !== null && visit.session !== null;
}
