import { createHash } from "node:crypto";

/** A topic of a chat. Two chats may share a thread number, so neither half is ever used alone. */
export interface Place {
  chatId: number;
  threadId: number;
}

/** The thread of General, and of a chat without topics. It is never bound. */
export const GENERAL = 0;

/** For what is remembered about no chat in particular. */
export const EVERYWHERE: Place = { chatId: 0, threadId: GENERAL };

export const generalOf = (chatId: number): Place => ({ chatId, threadId: GENERAL });
export const placeOf = ({ chatId, threadId }: Place): Place => ({ chatId, threadId });
export const placeKey = (place: Place): string => `${place.chatId}/${place.threadId}`;
export const isPrivate = (place: Place): boolean => place.chatId > 0;

/** The fields of a send. Telegram refuses General's thread number, so it is left out. */
export function addressOf(place: Place): { chat_id: number; message_thread_id?: number } {
  return { chat_id: place.chatId, ...(place.threadId !== GENERAL && { message_thread_id: place.threadId }) };
}

/** Null in a private chat, whose topics have no links. */
export function linkTo(place: Place): string | null {
  if (isPrivate(place)) return null;
  return `https://t.me/c/${String(place.chatId).replace(/^-(100)?/, "")}/${place.threadId || 1}`;
}

/** The same parts give the same UUID, so work that is repeated after a crash types nothing twice. */
export function stableId(...parts: (string | number)[]): string {
  const hex = createHash("sha256").update(JSON.stringify(parts)).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
