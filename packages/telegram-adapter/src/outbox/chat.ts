import { SerialByKey } from "@ccgram/session-core";
import type { InlineKeyboardMarkup, ReactionTypeEmoji } from "@grammyjs/types";
import { hasUpload, upload, type BotApi, type Method, type Payload, type Result } from "../bot-api/api.js";
import { failedWith } from "../bot-api/errors.js";
import type { Keyboard } from "../buttons/kinds.js";
import { placeKey, type Place } from "../place.js";
import { split, type Text } from "../text/index.js";
import type { Scheduler, TurnOptions } from "./scheduler.js";
import {
  captionOf,
  createWriter,
  edited,
  type OutgoingFile,
  type SendOptions,
  type Writer,
} from "./writer.js";

/** What the bot says, paced by the chat's budget. Calls outlast a 429 and an outage. */
export interface Chat {
  /** A long text is split, with the buttons on its last part, whose id is returned. */
  send(place: Place, text: Text, options?: SendOptions): Promise<number>;
  /** Waiting edits of one message collapse to the latest. False if the message is gone. */
  edit(place: Place, messageId: number, text: Text, options?: SendOptions): Promise<boolean>;
  editButtons(place: Place, messageId: number, buttons: Keyboard, options?: TurnOptions): Promise<boolean>;
  sendFile(place: Place, file: OutgoingFile, options?: SendOptions): Promise<number>;
  editPhoto(
    place: Place,
    messageId: number,
    file: Omit<OutgoingFile, "as">,
    options?: SendOptions,
  ): Promise<boolean>;
  /** Any other call that posts or changes something, such as `createForumTopic`. */
  call<M extends Method>(
    place: Place,
    method: M,
    payload: Payload<M>,
    options?: TurnOptions,
  ): Promise<Result<M>>;
  /** Decides what to write only when the chat has budget. `work` runs again after a 429 or a network failure. */
  turn<T>(place: Place, options: TurnOptions, work: (writer: Writer) => Promise<T>): Promise<T>;
  isShort: Scheduler["isShort"];
  /** Costs no budget and never rejects. False if the message may still be there. */
  remove(place: Place, messageId: number): Promise<boolean>;
  /** Costs no budget and never rejects. Null takes the reaction away. */
  react(place: Place, messageId: number, emoji: string | null): Promise<void>;
  /** The newest message seen in this place, or 0. */
  newest(place: Place): number;
  sawMessage(place: Place, messageId: number): void;
}

type MarkupOf = (place: Place, buttons: Keyboard) => InlineKeyboardMarkup;

const UPLOAD_ATTEMPTS = 3;

export function createChat(api: BotApi, scheduler: Scheduler, markupOf: MarkupOf): Chat {
  const newest = new Map<string, number>();
  const reactions = new SerialByKey();

  function sawMessage(place: Place, messageId: number): number {
    newest.set(placeKey(place), Math.max(messageId, newest.get(placeKey(place)) ?? 0));
    return messageId;
  }

  const keyboard = (place: Place, buttons?: Keyboard): { reply_markup?: InlineKeyboardMarkup } =>
    buttons?.some((row) => row.length > 0) ? { reply_markup: markupOf(place, buttons) } : {};

  /** Buttons belong to the session that the topic has now, not to the one it has when their turn comes. */
  const pinned = (place: Place, options: SendOptions): SendOptions => ({
    ...options,
    buttons: keyboard(place, options.buttons).reply_markup?.inline_keyboard,
  });

  const turn: Chat["turn"] = (place, options, work) =>
    scheduler.turn(place, options, (call) => work(createWriter(place, call, { keyboard, sawMessage })));

  const call: Chat["call"] = (place, method, payload, options) =>
    scheduler.turn(place, { ...(hasUpload(payload) && { attempts: UPLOAD_ATTEMPTS }), ...options }, (paced) =>
      paced(method, payload),
    );

  return {
    turn,
    call,
    sawMessage,
    isShort: (place, priority) => scheduler.isShort(place, priority),
    newest: (place) => newest.get(placeKey(place)) ?? 0,
    async send(place, text, given = {}) {
      const options = pinned(place, given);
      const parts = split(text);
      let messageId = 0;
      for (const [index, part] of parts.entries()) {
        const own = index === parts.length - 1 ? options : { replyTo: options.replyTo };
        messageId = await turn(place, options, (writer) => writer.send(part, own));
      }
      return messageId;
    },
    edit(place, messageId, text, given = {}) {
      const options = { collapse: `edit:${messageId}`, ...pinned(place, given) };
      return turn(place, options, (writer) => writer.edit(messageId, text, options));
    },
    editButtons(place, messageId, buttons, options) {
      const payload = { chat_id: place.chatId, message_id: messageId, ...keyboard(place, buttons) };
      return edited(
        call(place, "editMessageReplyMarkup", payload, { collapse: `buttons:${messageId}`, ...options }),
      );
    },
    sendFile(place, file, given = {}) {
      const options = { attempts: UPLOAD_ATTEMPTS, ...pinned(place, given) };
      return turn(place, options, (writer) => writer.sendFile(file, options));
    },
    editPhoto(place, messageId, { bytes, name, caption }, options = {}) {
      const media = { type: "photo" as const, media: upload(bytes, name), ...captionOf(caption) };
      const payload = {
        chat_id: place.chatId,
        message_id: messageId,
        media,
        ...keyboard(place, options.buttons),
      };
      return edited(call(place, "editMessageMedia", payload, { collapse: `photo:${messageId}`, ...options }));
    },
    remove: (place, messageId) =>
      api.call("deleteMessage", { chat_id: place.chatId, message_id: messageId }).then(
        () => true,
        (error: unknown) => failedWith(error, "message_gone") && error.description.includes("not found"),
      ),
    async react(place, messageId, emoji) {
      const reaction = emoji ? [{ type: "emoji", emoji } as ReactionTypeEmoji] : [];
      const payload = { chat_id: place.chatId, message_id: messageId, reaction };
      // In order, or a slow first reaction would replace the second.
      await reactions
        .run(`${place.chatId}/${messageId}`, () => api.call("setMessageReaction", payload))
        .catch(() => false);
    },
  };
}
