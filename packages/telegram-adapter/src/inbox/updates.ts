import type { Message, Update } from "@grammyjs/types";
import { GENERAL, generalOf, type Place } from "../place.js";

export function placeOfMessage(
  message: Pick<Message, "chat" | "message_thread_id" | "is_topic_message">,
): Place {
  // A plain chain of replies has a thread id too.
  return {
    chatId: message.chat.id,
    threadId: (message.is_topic_message && message.message_thread_id) || GENERAL,
  };
}

export function placeOfUpdate(update: Update): Place {
  const message = update.message ?? update.edited_message ?? update.callback_query?.message;
  return message ? placeOfMessage(message) : generalOf(update.my_chat_member?.chat.id ?? 0);
}

const CHAT_CHANGES = [
  "forum_topic_created",
  "forum_topic_edited",
  "forum_topic_closed",
  "forum_topic_reopened",
  "migrate_to_chat_id",
  "migrate_from_chat_id",
];
const MEDIA = [
  "photo",
  "document",
  "voice",
  "audio",
  "video",
  "video_note",
  "animation",
  "sticker",
  "location",
  "contact",
  "poll",
  "dice",
  "story",
];

export const isChatChange = ({ message, my_chat_member }: Update): boolean =>
  message ? CHAT_CHANGES.some((field) => field in message) : my_chat_member !== undefined;

export const hasMedia = (message: Message): boolean => MEDIA.some((field) => field in message);
