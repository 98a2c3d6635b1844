import { now } from "@ccgram/agent-lab";
import type { BotCommand, User, UserFromGetMe } from "@grammyjs/types";
import { createFlood, type Flood, type FloodLimits } from "./flood.js";
import type { ChatMessage, ChatState, StoredFile, Tap, TopicState } from "./model.js";
import { createUpdateQueue, type UpdateQueue } from "./updates.js";
import { wireMessage } from "./wire.js";

export type NewMessage = Pick<ChatMessage, "from" | "threadId"> & Partial<Omit<ChatMessage, "id">>;

export const ICON_COLORS = [0x6fb9f0, 0xffd67e, 0xcb86db, 0x8eee98, 0xff93b2, 0xfb6f5f] as const;

/** All that Telegram knows. The Bot API and the people in the chats both act on it. */
export class Service {
  readonly chats = new Map<number, ChatState>();
  readonly users = new Map<number, User>();
  readonly files = new Map<string, StoredFile>();
  readonly taps = new Map<string, Tap>();
  /** Command lists by scope. */
  readonly commands = new Map<string, BotCommand[]>();
  /** What Telegram dropped without telling the bot. */
  readonly losses: string[] = [];
  readonly updates: UpdateQueue;
  readonly flood: Flood;
  readonly me: UserFromGetMe;
  readonly bot: User;
  menuButton: object = { type: "commands" };
  webhookUrl = "";
  skewMs = 0;

  constructor(me: UserFromGetMe, limits: FloodLimits) {
    this.me = me;
    this.bot = { id: me.id, is_bot: true, first_name: me.first_name, username: me.username };
    this.updates = createUpdateQueue(this.clock);
    this.flood = createFlood(limits, this.clock);
  }

  readonly clock = (): number => now() + this.skewMs;

  addChat(chat: Pick<ChatState, "id" | "type" | "title" | "hasTopics" | "bot">): ChatState {
    const state: ChatState = { ...chat, messages: [], topics: new Map(), drafts: new Map() };
    this.chats.set(chat.id, state);
    return state;
  }

  addFile(file: Omit<StoredFile, "id" | "size"> & { size?: number | undefined }): StoredFile {
    const stored = { ...file, id: `file${this.files.size + 1}`, size: file.size ?? file.bytes.length };
    this.files.set(stored.id, stored);
    return stored;
  }

  post(chat: ChatState, details: NewMessage): ChatMessage {
    const message: ChatMessage = {
      id: chat.messages.length + 2,
      date: Math.floor(Date.now() / 1000),
      postedAtMs: this.clock(),
      text: "",
      entities: [],
      keyboard: [],
      sound: true,
      reaction: undefined,
      reactions: [],
      earlierTexts: [],
      pinned: false,
      deleted: false,
      fields: {},
      ...details,
    };
    chat.messages.push(message);
    if (message.from.id === this.bot.id) chat.drafts.delete(message.threadId);
    return message;
  }

  /** Tells the bot of a message, if it may see it. */
  announce(chat: ChatState, message: ChatMessage, kind = "message"): void {
    const { status } = chat.bot;
    if (status === "left" || status === "kicked") return;
    const seesAll =
      chat.type === "private" || status === "administrator" || this.me.can_read_all_group_messages;
    const isForBot =
      message.service || message.text.startsWith("/") || message.replyTo?.from.id === this.bot.id;
    if (seesAll || isForBot) this.updates.push(kind, wireMessage(chat, message));
  }

  /** Posts a service message. The bot hears of these even when it caused them. */
  postEvent(
    chat: ChatState,
    from: User,
    threadId: number | undefined,
    service: string,
    detail: unknown,
    sound = false,
  ): ChatMessage {
    const message = this.post(chat, { from, threadId, service, sound, fields: { [service]: detail } });
    this.announce(chat, message);
    return message;
  }

  createTopic(
    chat: ChatState,
    creator: User,
    name: string,
    iconColor: number = ICON_COLORS[0],
    iconEmojiId?: string,
  ): TopicState {
    // A topic's id is that of the message that announces it.
    const id = chat.messages.length + 2;
    const topic = { id, name, creator, iconColor, iconEmojiId, closed: false, deleted: false };
    chat.topics.set(id, topic);
    this.postEvent(chat, creator, id, "forum_topic_created", {
      name,
      icon_color: iconColor,
      icon_custom_emoji_id: iconEmojiId,
    });
    return topic;
  }

  setTopicClosed(chat: ChatState, by: User, topic: TopicState, closed: boolean): void {
    topic.closed = closed;
    this.postEvent(chat, by, topic.id, closed ? "forum_topic_closed" : "forum_topic_reopened", {});
  }

  /** Telegram sends no update for this. */
  deleteTopic(chat: ChatState, topic: TopicState): void {
    topic.deleted = true;
    for (const message of chat.messages) if (message.threadId === topic.id) message.deleted = true;
  }

  revise(
    message: ChatMessage,
    change: Partial<Pick<ChatMessage, "text" | "entities" | "keyboard" | "file">>,
  ): void {
    message.earlierTexts.push(message.text);
    message.fields.edit_date = Math.floor(Date.now() / 1000);
    Object.assign(message, change);
  }
}
