import { reasonOf } from "@ccgram/session-core/ports";
import { printable } from "./remote/text.js";

const BOT_TOKEN = /\d{3,16}:[\w-]{30,}/g;
const PASSWORD_IN_ADDRESS = /(?<=\/\/)[^\s/@"\\]+@/g;

/** Hides what is known by its shape, since a token that was pasted in the wrong place is in no setting. */
export const withoutCredentials = (text: string): string =>
  text.replace(BOT_TOKEN, "[secret]").replace(PASSWORD_IN_ADDRESS, "");

/** One line that is safe to show. */
export function messageOf(error: unknown): string {
  const text = printable(reasonOf(error));
  return withoutCredentials(text)
    .trim()
    .replace(/\s*\n\s*/g, " ");
}
