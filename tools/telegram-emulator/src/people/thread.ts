import { waitFor } from "@ccgram/agent-lab";
import type { MessageEntity, User } from "@grammyjs/types";
import type { CallbackAnswer, ChatMessage, ChatState, FileKind, Tap } from "../state/model.js";
import type { NewMessage, Service } from "../state/service.js";
import { wireChat, wireMessage } from "../state/wire.js";

/** A string matches any text that holds it. */
export type Pattern = string | RegExp;

export const matches = (text: string, pattern: Pattern): boolean =>
  typeof pattern === "string" ? text.includes(pattern) : pattern.test(text);

export interface SayOptions {
  /** Default: the emulator's first user. `anonymous` is an admin who posts as the group. */
  from?: User | "anonymous";
  replyTo?: ChatMessage;
  /** The part of `replyTo` that the user selected. */
  quote?: string;
  /** Backdates the message, as if it had waited while the bot was down. */
  ageSeconds?: number;
  entities?: MessageEntity[];
  /** Further Bot API fields, such as `sticker` or `forward_origin`. */
  fields?: Record<string, unknown>;
}

export interface Attachment {
  bytes: Buffer | string;
  name?: string;
  caption?: string;
  mimeType?: string;
  /** The size to report, if not that of `bytes`. */
  size?: number;
}

const ANONYMOUS: User = { id: 1087968824, is_bot: true, first_name: "Group", username: "GroupAnonymousBot" };
const USUAL: Partial<Record<FileKind, { name: string; mimeType: string }>> = {
  photo: { name: "photo.jpg", mimeType: "image/jpeg" },
  voice: { name: "voice.oga", mimeType: "audio/ogg" },
};
const MAX_TEXT = 4096;

function commandIn(text: string): MessageEntity[] {
  const command = /^\/\w+(@\w+)?(?![\w/])/.exec(text)?.[0];
  return command ? [{ type: "bot_command", offset: 0, length: command.length }] : [];
}

/** One stream of messages (a topic, General, or a chat without topics) as a person reads and writes it. */
export class Thread {
  protected readonly service: Service;
  protected readonly chat: ChatState;
  protected readonly user: User;
  readonly threadId: number | undefined;

  constructor(service: Service, chat: ChatState, user: User, threadId?: number) {
    this.service = service;
    this.chat = chat;
    this.user = user;
    this.threadId = threadId;
  }

  get chatId(): number {
    return this.chat.id;
  }

  /** The text that the bot is streaming here, if any. */
  get draft(): string | undefined {
    return this.chat.drafts.get(this.threadId);
  }

  /** All that is shown here, oldest first: everyone's messages and service messages. */
  history(): ChatMessage[] {
    return this.chat.messages.filter(({ threadId, deleted }) => threadId === this.threadId && !deleted);
  }

  /** The bot's messages as they stand, oldest first. */
  messages(): ChatMessage[] {
    return this.history().filter(({ from, service }) => from.id === this.service.bot.id && !service);
  }

  texts(): string[] {
    return this.messages().map(({ text }) => text);
  }

  /** All of the bot's texts as one, for when it does not matter how they were packed into messages. */
  text(): string {
    return this.texts().join("\n");
  }

  /** The labels of all buttons on show. */
  buttons(): string[] {
    return this.messages().flatMap(({ keyboard }) => keyboard.flat().map(({ text }) => text));
  }

  /** Waits for a message of the bot that matches, and returns the newest. */
  waitFor(pattern: Pattern | ((message: ChatMessage) => unknown)): Promise<ChatMessage> {
    const test = typeof pattern === "function" ? pattern : ({ text }: ChatMessage) => matches(text, pattern);
    return waitFor(`a message with ${String(pattern)}`, () => this.messages().findLast(test), {
      explain: () => this.describe(),
    });
  }

  /** Waits for a button, and returns the newest message that has it. */
  waitForButton(label: Pattern): Promise<ChatMessage> {
    const find = (): ChatMessage | undefined =>
      this.messages().findLast(({ keyboard }) => keyboard.flat().some(({ text }) => matches(text, label)));
    return waitFor(`a button ${String(label)}`, find, { explain: () => this.describe() });
  }

  say(text: string, options: SayOptions = {}): ChatMessage {
    if (text.length > MAX_TEXT) throw new Error("No client sends that much in one message. Use paste().");
    return this.send({ text }, options);
  }

  /** Sends a long text as clients do: in unmarked pieces, cut at a line or a word past half the limit. */
  paste(text: string, options: SayOptions = {}): ChatMessage[] {
    if (text.length <= MAX_TEXT) return [this.say(text, options)];
    const gap = ["\n", " "].map((space) => text.lastIndexOf(space, MAX_TEXT)).find((at) => at > MAX_TEXT / 2);
    const cut = gap ?? MAX_TEXT - ((text.codePointAt(MAX_TEXT - 1) ?? 0) > 0xffff ? 1 : 0);
    return [this.say(text.slice(0, cut), options), ...this.paste(text.slice(gap ? cut + 1 : cut), options)];
  }

  /** Sends a pasted list or table, which arrives as `rich_message` with no `text`. */
  pasteRich(blocks: object[], options: SayOptions = {}): ChatMessage {
    return this.send({}, { ...options, fields: { rich_message: { blocks } } });
  }

  sendFile(
    kind: FileKind,
    { bytes, caption = "", ...details }: Attachment,
    options: SayOptions = {},
  ): ChatMessage {
    const file = this.service.addFile({
      kind,
      name: "file",
      ...USUAL[kind],
      ...details,
      bytes: Buffer.from(bytes),
    });
    return this.send({ text: caption, file }, options);
  }

  sendAlbum(kind: FileKind, items: Attachment[], options: SayOptions = {}): ChatMessage[] {
    const fields = { media_group_id: `album${this.chat.messages.length}` };
    return items.map((item) => this.sendFile(kind, item, { ...options, fields }));
  }

  edit(message: ChatMessage, text: string): void {
    this.service.revise(message, { text, entities: commandIn(text) });
    this.service.announce(this.chat, message, "edited_message");
  }

  /** Waits for a button, presses it, and waits for the bot's answer to the press. */
  async tap(label: Pattern, options: { from?: User; on?: ChatMessage } = {}): Promise<CallbackAnswer> {
    const tap = this.press(options.on ?? (await this.waitForButton(label)), label, options.from);
    return waitFor(`the answer to a tap on ${String(label)}`, () => tap.answer, {
      explain: () => this.describe(),
    });
  }

  /** Presses a button without waiting. To press one that has since gone, keep a copy: `{ ...message }`. */
  press(message: ChatMessage, label: Pattern, from = this.user): Tap {
    const buttons = message.keyboard.flat();
    const button =
      buttons.find(({ text }) => text === label) ?? buttons.find(({ text }) => matches(text, label));
    if (!button || !("callback_data" in button))
      throw new Error(`Message ${message.id} has no callback button ${String(label)}.`);
    const tap: Tap = { id: `${9000 + this.service.taps.size}`, answer: undefined, expired: false };
    this.service.taps.set(tap.id, tap);
    const current = this.chat.messages.find(({ id, deleted }) => id === message.id && !deleted);
    this.service.updates.push("callback_query", {
      id: tap.id,
      from,
      chat_instance: `${this.chat.id}`,
      data: button.callback_data,
      message: current
        ? wireMessage(this.chat, current)
        : { chat: wireChat(this.chat), message_id: message.id, date: 0 },
    });
    return tap;
  }

  /** The thread as text, for a failure report. */
  describe(): string {
    const lines = this.history().map(({ id, from, service, file, text, keyboard, reaction }) => {
      const buttons = keyboard.flat().map((button) => `[${button.text}]`);
      const body = text && JSON.stringify(text.length > 600 ? `${text.slice(0, 600)}…` : text);
      return [`${id} ${from.first_name}:`, service, file?.name, body, ...buttons, reaction]
        .filter(Boolean)
        .join(" ");
    });
    return lines.join("\n");
  }

  private send(content: Partial<NewMessage>, options: SayOptions): ChatMessage {
    const { from = this.user, replyTo, quote, ageSeconds = 0 } = options;
    if (this.threadId && this.chat.topics.get(this.threadId)?.deleted)
      throw new Error("Nobody can write in a deleted topic.");
    const message = this.service.post(this.chat, {
      from: from === "anonymous" ? ANONYMOUS : from,
      threadId: this.threadId,
      replyTo,
      date: Math.floor(Date.now() / 1000) - ageSeconds,
      entities: options.entities ?? commandIn(content.text ?? ""),
      fields: {
        ...(from === "anonymous" && { sender_chat: wireChat(this.chat) }),
        ...(quote && { quote: { text: quote, position: replyTo?.text.indexOf(quote), is_manual: true } }),
        ...options.fields,
      },
      ...content,
    });
    this.service.announce(this.chat, message);
    return message;
  }
}
