import type { Message } from "@grammyjs/types";
import * as z from "zod";
import { textOf } from "./message-text.js";

/** What each message of an album or of a split paste says, by its id. */
export const Pieces = z.record(z.string(), z.string());
export type Pieces = z.infer<typeof Pieces>;

export const piecesOf = (messages: readonly Message[], options: { verbatim: boolean }): Pieces =>
  Object.fromEntries(messages.map((message) => [message.message_id, textOf(message, options)]));

interface Joined {
  text: string;
  pieces: Pieces;
}

/** A joined text after an edit of one of its pieces. A caption that is new goes at its end. */
export function withEdit({ text, pieces }: Joined, edit: Joined & { messageId: number }): Joined {
  const [before, after] = [pieces[edit.messageId]?.trim() ?? "", edit.text];
  // From the end, since a quotation of the same words may stand before them.
  const at = before === "" ? -1 : text.lastIndexOf(before);
  return {
    text: (at < 0 ? `${text}\n${after}` : text.slice(0, at) + after + text.slice(at + before.length)).trim(),
    pieces: { ...pieces, ...edit.pieces },
  };
}
