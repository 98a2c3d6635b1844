import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { ChatMessage, ChatState } from "../state/model.js";
import { refuse } from "../state/refusal.js";
import type { Service } from "../state/service.js";
import { findMessage, wireMessage } from "../state/wire.js";
import { DESTINATION, destinationOf } from "./destination.js";
import { Markup, keyboardOf } from "./keyboard.js";
import {
  Flag,
  IN_CHAT,
  Int,
  ON_MESSAGE,
  chatOf,
  json,
  may,
  messageOf,
  method,
  type Method,
} from "./method.js";
import { Entities, characters, formatted } from "./text.js";

const REACTIONS = (
  "👍 👎 ❤ 🔥 🥰 👏 😁 🤔 🤯 😱 🤬 😢 🎉 🤩 🤮 💩 🙏 👌 🕊 🤡 🥱 🥴 😍 🐳 ❤‍🔥 🌚 🌭 💯 🤣 ⚡ 🍌 🏆 💔 🤨 😐 🍓 🍾 " +
  "💋 🖕 😈 😴 😭 🤓 👻 👨‍💻 👀 🎃 🙈 😇 😨 🤝 ✍ 🤗 🫡 🎅 🎄 ☃ 💅 🤪 🗿 🆒 💘 🙉 🦄 😘 💊 🙊 😎 👾 🤷‍♂ 🤷 🤷‍♀ 😡"
).split(" ");
const ACTIONS = [
  "typing",
  "upload_photo",
  "upload_document",
  "upload_video",
  "record_voice",
  "upload_voice",
] as const;
const NOT_MODIFIED =
  "message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message";
const DELETABLE_FOR_MS = 48 * 3_600_000;

const TEXT = { text: z.string().default(""), entities: Entities };
const PREVIEW = { link_preview_options: json(z.looseObject({})).optional() };
export const CAPTION = { caption: z.string().default(""), caption_entities: Entities };
export const EDIT = { ...ON_MESSAGE, reply_markup: Markup };

/** Edits one of the bot's messages. As in Telegram, an edit without a keyboard removes the keyboard. */
export function edit(
  service: Service,
  call: z.output<z.ZodObject<typeof EDIT>>,
  contentFor: (message: ChatMessage) => Partial<Pick<ChatMessage, "text" | "entities" | "file">>,
): object {
  const chat = chatOf(service, call.chat_id);
  const message = messageOf(chat, call.message_id, "edit");
  if (message.from.id !== service.bot.id || message.service) refuse("message can't be edited");
  const change = { ...contentFor(message), keyboard: keyboardOf(service, chat, call.reply_markup) };
  service.flood.send(chat);
  if (isDeepStrictEqual({ ...message, ...change }, message)) refuse(NOT_MODIFIED);
  service.revise(message, change);
  return wireMessage(chat, message);
}

function remove(service: Service, chat: ChatState, message: ChatMessage): void {
  const isAllowed = message.from.id === service.bot.id || may(chat, "can_delete_messages");
  const isRecent = service.clock() - message.postedAtMs < DELETABLE_FOR_MS;
  if (!isAllowed || !isRecent || message.service === "forum_topic_created")
    refuse("message can't be deleted");
  message.deleted = true;
}

export function requirePinning(chat: ChatState): ChatState {
  return may(chat, "can_pin_messages")
    ? chat
    : refuse("not enough rights to manage pinned messages in the chat");
}

export const MESSAGE_METHODS: Record<string, Method> = {
  sendMessage: method({ ...DESTINATION, ...TEXT, ...PREVIEW, reply_markup: Markup }, (call, { service }) => {
    const { chat, envelope } = destinationOf(service, call);
    const content = formatted(service, "text", call.text, call.entities);
    const keyboard = keyboardOf(service, chat, call.reply_markup);
    service.flood.send(chat);
    return wireMessage(chat, service.post(chat, { ...envelope, ...content, keyboard }));
  }),

  editMessageText: method({ ...EDIT, ...TEXT, ...PREVIEW }, (call, { service }) =>
    edit(service, call, ({ file }) =>
      file
        ? refuse("there is no text in the message to edit")
        : formatted(service, "text", call.text, call.entities),
    ),
  ),

  editMessageCaption: method({ ...EDIT, ...CAPTION }, (call, { service }) =>
    edit(service, call, ({ file }) =>
      file
        ? formatted(service, "caption", call.caption, call.caption_entities)
        : refuse("there is no caption in the message to edit"),
    ),
  ),

  editMessageReplyMarkup: method(EDIT, (call, { service }) => edit(service, call, () => ({}))),

  deleteMessage: method(ON_MESSAGE, (call, { service }) => {
    const chat = chatOf(service, call.chat_id);
    remove(service, chat, messageOf(chat, call.message_id, "delete"));
  }),

  deleteMessages: method(
    { ...IN_CHAT, message_ids: json(z.array(z.int()).min(1).max(100)) },
    (call, { service }) => {
      const chat = chatOf(service, call.chat_id);
      for (const message of call.message_ids.flatMap((id) => findMessage(chat, id) ?? []))
        remove(service, chat, message);
    },
  ),

  setMessageReaction: method(
    {
      ...ON_MESSAGE,
      is_big: Flag,
      reaction: json(z.array(z.object({ type: z.literal("emoji"), emoji: z.string() }))).default([]),
    },
    (call, { service }) => {
      const message = messageOf(chatOf(service, call.chat_id), call.message_id, "react");
      if (call.reaction.length > 1) refuse("REACTIONS_TOO_MANY");
      const emoji = call.reaction[0]?.emoji;
      if (emoji !== undefined && !REACTIONS.includes(emoji)) refuse("REACTION_INVALID");
      message.reaction = emoji;
      if (emoji) message.reactions.push(emoji);
    },
  ),

  pinChatMessage: method({ ...ON_MESSAGE, disable_notification: Flag }, (call, { service }) => {
    const chat = requirePinning(chatOf(service, call.chat_id));
    const message = messageOf(chat, call.message_id, "pin");
    message.pinned = true;
    const sound = chat.type !== "private" && !call.disable_notification;
    service.postEvent(
      chat,
      service.bot,
      message.threadId,
      "pinned_message",
      wireMessage(chat, message, true),
      sound,
    );
  }),

  unpinChatMessage: method(ON_MESSAGE, (call, { service }) => {
    messageOf(requirePinning(chatOf(service, call.chat_id)), call.message_id, "unpin").pinned = false;
  }),

  // This succeeds on a deleted topic, so it is no use as a probe.
  sendChatAction: method(
    { ...IN_CHAT, message_thread_id: Int.optional(), action: z.enum(ACTIONS) },
    (call, { service }) => service.flood.action(chatOf(service, call.chat_id)),
  ),

  sendMessageDraft: method(
    { ...DESTINATION, ...TEXT, draft_id: Int, can_stop: Flag, keep_on_stop: Flag },
    (call, { service }) => {
      const { chat, envelope } = destinationOf(service, call);
      if (chat.type !== "private") refuse("TEXTDRAFT_PEER_INVALID");
      if (call.draft_id === 0) refuse("RANDOM_ID_INVALID");
      const text = call.text && formatted(service, "text", call.text, call.entities).text;
      service.flood.action(chat);
      chat.drafts.set(envelope.threadId, text);
    },
  ),

  answerCallbackQuery: method(
    {
      callback_query_id: z.string(),
      text: z.string().default(""),
      show_alert: Flag,
      cache_time: Int.optional(),
    },
    (call, { service }) => {
      const tap = service.taps.get(call.callback_query_id);
      if (!tap || tap.answer || tap.expired)
        refuse("query is too old and response timeout expired or query ID is invalid");
      if (characters(call.text) > 200) refuse("MESSAGE_TOO_LONG");
      tap.answer = { text: call.text, alert: call.show_alert };
    },
  ),
};
