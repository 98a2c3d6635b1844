import type { User } from "@grammyjs/types";
import type { BotRights, ChatMessage, ChatState, StoredFile } from "./model.js";

export function wireChat({ id, type, title, hasTopics }: ChatState): object {
  return type === "private"
    ? { id, type, first_name: title }
    : { id, type, title, ...(hasTopics && { is_forum: true }) };
}

export function wireMember(user: User, { status, ...rights }: BotRights): object {
  if (status === "administrator") {
    return { status, user, can_be_edited: false, is_anonymous: false, can_manage_chat: true, ...rights };
  }
  if (status === "restricted")
    return { status, user, is_member: true, can_send_messages: false, until_date: 0 };
  return { status, user, ...(status === "kicked" && { until_date: 0 }) };
}

export const wireFileId = ({ id, size }: StoredFile): object => ({
  file_id: id,
  file_unique_id: `u${id}`,
  file_size: size,
});

function wireFile(file: StoredFile): object {
  const common = { ...wireFileId(file), mime_type: file.mimeType };
  if (file.kind === "voice") return { ...common, duration: 2 };
  if (file.kind !== "photo") return { ...common, file_name: file.name };
  // Sizes come smallest first, and only the last is the picture that was sent.
  return [
    { file_id: `thumb-${file.id}`, file_unique_id: `t${file.id}`, file_size: 900, width: 90, height: 60 },
    { ...wireFileId(file), width: 1280, height: 853 },
  ];
}

export const findMessage = (chat: ChatState, id: number): ChatMessage | undefined => {
  const message = chat.messages[id - 2];
  return message?.deleted ? undefined : message;
};

/** A message as the Bot API shows it. */
export function wireMessage(chat: ChatState, message: ChatMessage, isNested = false): object {
  const { id, from, date, text, entities, file, keyboard, threadId, replyTo, fields } = message;
  // In a group topic, a message that is no reply still answers the topic's creation message.
  const creation =
    threadId && threadId !== id && chat.type !== "private" ? findMessage(chat, threadId) : undefined;
  const parent = isNested ? undefined : (replyTo ?? creation);
  return {
    message_id: id,
    from,
    chat: wireChat(chat),
    date,
    // A plain reply thread has a thread id too, but is no topic.
    ...(threadId
      ? { message_thread_id: threadId, is_topic_message: true }
      : replyTo && chat.type === "supergroup" && { message_thread_id: replyTo.id }),
    ...(parent && { reply_to_message: wireMessage(chat, parent, true) }),
    ...(file && { [file.kind]: wireFile(file) }),
    ...(text && { [file ? "caption" : "text"]: text }),
    ...(entities.length > 0 && { [file ? "caption_entities" : "entities"]: entities }),
    ...(keyboard.length > 0 && { reply_markup: { inline_keyboard: keyboard } }),
    ...fields,
  };
}
