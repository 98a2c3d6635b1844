import type { InlineKeyboardButton, MessageEntity, User } from "@grammyjs/types";

export type FileKind = "photo" | "document" | "voice" | "audio" | "video" | "animation";

export interface StoredFile {
  id: string;
  kind: FileKind;
  name: string;
  bytes: Buffer;
  mimeType?: string | undefined;
  /** The size that Telegram reports. A test can claim one past the download limit without holding it. */
  size: number;
}

/** A message as the people in its chat see it. It changes in place when it is edited or reacted to. */
export interface ChatMessage {
  readonly id: number;
  readonly from: User;
  /** Undefined in General, and in a chat without topics. */
  readonly threadId: number | undefined;
  /** Seconds since the epoch. */
  readonly date: number;
  /** On the emulator's clock, which `passTime` moves. */
  readonly postedAtMs: number;
  /** The text or the caption; empty when there is neither. */
  text: string;
  entities: MessageEntity[];
  keyboard: InlineKeyboardButton[][];
  /** Whether it arrived with a sound. */
  readonly sound: boolean;
  file?: StoredFile | undefined;
  replyTo?: ChatMessage | undefined;
  /** The name of the event, when this is a service message such as `forum_topic_edited`. */
  readonly service?: string;
  /** The bot's current reaction. */
  reaction: string | undefined;
  /** Every reaction that the bot has set, oldest first. */
  readonly reactions: string[];
  /** The text before each edit, oldest first. */
  readonly earlierTexts: string[];
  pinned: boolean;
  deleted: boolean;
  /** Further Bot API fields, such as `media_group_id`. */
  readonly fields: Record<string, unknown>;
}

export interface TopicState {
  id: number;
  name: string;
  creator: User;
  iconColor: number;
  iconEmojiId?: string | undefined;
  closed: boolean;
  deleted: boolean;
}

export interface BotRights {
  status: "administrator" | "member" | "restricted" | "left" | "kicked";
  can_manage_topics: boolean;
  can_delete_messages: boolean;
  can_pin_messages: boolean;
}

export interface ChatState {
  id: number;
  type: "private" | "group" | "supergroup";
  title: string;
  hasTopics: boolean;
  bot: BotRights;
  migratedTo?: number;
  /** Index `n` holds message `n + 2`: id 1 is General's. */
  messages: ChatMessage[];
  topics: Map<number, TopicState>;
  /** The draft being streamed to each thread. */
  drafts: Map<number | undefined, string>;
}

export interface CallbackAnswer {
  text: string;
  alert: boolean;
}

/** A press of a button. */
export interface Tap {
  readonly id: string;
  answer: CallbackAnswer | undefined;
  /** Set this to make Telegram refuse the answer as too late. */
  expired: boolean;
}
