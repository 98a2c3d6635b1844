import type { InlineKeyboardMarkup } from "@grammyjs/types";
import { upload, type Call, type Payload } from "../bot-api/api.js";
import { failedWith } from "../bot-api/errors.js";
import type { Keyboard } from "../buttons/kinds.js";
import { addressOf, type Place } from "../place.js";
import { clip, formatted, MAX_CAPTION, MAX_TEXT, type Formatted, type Text } from "../text/index.js";
import type { TurnOptions } from "./scheduler.js";

export interface SendOptions extends TurnOptions {
  buttons?: Keyboard;
  /** Messages are silent unless this is set. */
  sound?: boolean;
  /** Sent without the link if that message is gone. */
  replyTo?: number;
}

export interface OutgoingFile {
  as: "photo" | "document" | "voice";
  bytes: Uint8Array;
  name: string;
  caption?: Text;
}

/** Single calls, for use inside a turn. */
export interface Writer {
  call: Call;
  send(text: Text, options?: SendOptions): Promise<number>;
  /** False if the message is gone. Without `buttons` it loses its keyboard. */
  edit(messageId: number, text: Text, options?: SendOptions): Promise<boolean>;
  sendFile(file: OutgoingFile, options?: SendOptions): Promise<number>;
}

/** What a writer needs of its chat. */
interface Messages {
  keyboard(this: void, place: Place, buttons?: Keyboard): { reply_markup?: InlineKeyboardMarkup };
  sawMessage(this: void, place: Place, messageId: number): number;
}

/** False if the message is gone. An edit that changes nothing has succeeded. */
export async function edited(change: Promise<unknown>): Promise<boolean> {
  try {
    await change;
  } catch (error) {
    if (failedWith(error, "message_gone")) return false;
    if (!failedWith(error, "not_modified")) throw error;
  }
  return true;
}

/** Telegram refuses a whole message for one entity that it dislikes. */
async function orPlain<T>(text: Formatted, write: (text: Formatted) => Promise<T>): Promise<T> {
  try {
    return await write(text);
  } catch (error) {
    if (!failedWith(error, "refused") || text.entities.length === 0) throw error;
    return write({ text: text.text, entities: [] });
  }
}

export function captionOf(caption: Text | undefined): {
  caption?: string;
  caption_entities?: Formatted["entities"];
} {
  if (!caption) return {};
  const { text, entities } = clip(caption, MAX_CAPTION);
  return { caption: text, caption_entities: entities };
}

export function createWriter(place: Place, call: Call, { keyboard, sawMessage }: Messages): Writer {
  const envelope = ({ buttons, sound, replyTo }: SendOptions): Omit<Payload<"sendDice">, "emoji"> => ({
    ...addressOf(place),
    ...keyboard(place, buttons),
    ...(!sound && { disable_notification: true }),
    ...(replyTo && { reply_parameters: { message_id: replyTo, allow_sending_without_reply: true } }),
  });
  const noPreview = { link_preview_options: { is_disabled: true } };
  return {
    call,
    async send(text, options = {}) {
      const message = await orPlain(formatted(text), (body) =>
        call("sendMessage", { ...envelope(options), ...body, ...noPreview }),
      );
      return sawMessage(place, message.message_id);
    },
    edit(messageId, text, options = {}) {
      const target = { chat_id: place.chatId, message_id: messageId, ...keyboard(place, options.buttons) };
      return edited(
        orPlain(clip(text, MAX_TEXT), (body) =>
          call("editMessageText", { ...target, ...body, ...noPreview }),
        ),
      );
    },
    async sendFile({ as, bytes, name, caption }, options = {}) {
      const common = { ...envelope(options), ...captionOf(caption) };
      const file = upload(bytes, name);
      const message = await (as === "photo"
        ? call("sendPhoto", { ...common, photo: file })
        : as === "voice"
          ? call("sendVoice", { ...common, voice: file })
          : call("sendDocument", { ...common, document: file }));
      return sawMessage(place, message.message_id);
    },
  };
}
