import type { InlineKeyboardButton } from "@grammyjs/types";
import * as z from "zod";
import type { ChatState } from "../state/model.js";
import { refuse } from "../state/refusal.js";
import type { Service } from "../state/service.js";
import { json } from "./method.js";
import { characters, isValidLink } from "./text.js";

const Button = z.strictObject({
  text: z.string().min(1),
  style: z.enum(["danger", "success", "primary"]).optional(),
  callback_data: z.string().optional(),
  url: z.string().optional(),
  web_app: z.object({ url: z.string() }).optional(),
  copy_text: z.object({ text: z.string() }).optional(),
  switch_inline_query_current_chat: z.string().optional(),
  disabled: z.unknown().optional(),
  // Telegraf's button helpers leave this behind, and Telegram ignores it.
  hide: z.boolean().optional(),
});
type Button = z.infer<typeof Button>;

export const Markup = json(
  z.union([
    z.strictObject({ inline_keyboard: z.array(z.array(Button)) }),
    z.object({ force_reply: z.literal(true) }),
    z.object({ remove_keyboard: z.literal(true) }),
  ]),
).optional();

const MAX_IN_ROW = 8;
const MAX_BUTTONS = 100;
const MAX_BYTES = 10_000;

function checkButton(chat: ChatState, button: Button): void {
  const { callback_data: data, url, web_app, copy_text } = button;
  if (/\p{Surrogate}/u.test(button.text)) refuse("strings must be encoded in UTF-8");
  const actions = [data, url, web_app, copy_text, button.switch_inline_query_current_chat, button.disabled];
  if (actions.every((action) => action === undefined))
    refuse("text buttons are unallowed in the inline keyboard");
  if (data !== undefined && (data === "" || Buffer.byteLength(data) > 64)) refuse("BUTTON_DATA_INVALID");
  if (url !== undefined && !isValidLink(url))
    refuse(`inline keyboard button URL '${url}' is invalid: Wrong HTTP URL`);
  if (web_app && chat.type !== "private") refuse("BUTTON_TYPE_INVALID");
  if (web_app && !web_app.url.startsWith("https://")) {
    refuse(`inline keyboard button Web App URL '${web_app.url}' is invalid: Only HTTPS links are allowed`);
  }
  if (copy_text && (copy_text.text === "" || characters(copy_text.text) > 256))
    refuse("BUTTON_COPY_TEXT_INVALID");
}

/** Checks an inline keyboard, and returns the buttons that a user would see. */
export function keyboardOf(
  service: Service,
  chat: ChatState,
  markup: z.output<typeof Markup>,
): InlineKeyboardButton[][] {
  if (!markup || !("inline_keyboard" in markup)) return [];
  const rows = markup.inline_keyboard.filter((row) => row.length > 0);
  const buttons = rows.flat();
  for (const button of buttons) checkButton(chat, button);
  if (buttons.length > MAX_BUTTONS || Buffer.byteLength(JSON.stringify(rows)) > MAX_BYTES)
    refuse("reply markup is too long");
  if (rows.some((row) => row.length > MAX_IN_ROW))
    service.losses.push(`buttons past the first ${MAX_IN_ROW} of a row`);
  return rows.map((row) => row.slice(0, MAX_IN_ROW)) as InlineKeyboardButton[][];
}
