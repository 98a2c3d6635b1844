import * as z from "zod";
import type { ChatMessage, ChatState } from "../state/model.js";
import { Refusal, refuse } from "../state/refusal.js";
import type { Service } from "../state/service.js";
import { findMessage } from "../state/wire.js";

export type Parameters = Record<string, unknown>;

/** A file in a multipart request. */
export class Upload {
  readonly name: string;
  readonly bytes: Buffer;

  constructor(name: string, bytes: Buffer) {
    this.name = name;
    this.bytes = bytes;
  }
}

export interface Context {
  service: Service;
  /** The call as it came, where `attach://` names are looked up. */
  raw: Parameters;
  hangUp: AbortSignal;
}

export type Method = (context: Context) => unknown;

// Forms carry every value as text, and Telegram accepts the same text in JSON bodies.
export const json = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> =>
  z.preprocess((value) => {
    try {
      return typeof value === "string" ? JSON.parse(value) : value;
    } catch {
      return value;
    }
  }, schema);
export const Int = json(z.int());
export const Flag = json(z.boolean()).default(false);

export const IN_CHAT = { chat_id: z.union([Int, z.string()]) };
export const ON_MESSAGE = { ...IN_CHAT, message_id: Int };

/** A parameter that the shape lacks is refused, so that a misspelling or a gap in the emulator cannot pass unseen. */
export function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  handle: (parameters: z.output<z.ZodObject<Shape>>, context: Context) => unknown,
): Method {
  const schema = z.strictObject(shape);
  return (context) => {
    const given = Object.entries(context.raw).filter(
      ([name, value]) => value !== null && (name in shape || !(value instanceof Upload)),
    );
    const parsed = schema.safeParse(Object.fromEntries(given));
    if (!parsed.success)
      refuse(`the emulator does not accept these parameters: ${z.prettifyError(parsed.error)}`);
    return handle(parsed.data, context);
  };
}

export function chatOf(service: Service, id: number | string): ChatState {
  const chat = service.chats.get(Number(id)) ?? refuse("chat not found");
  if (chat.migratedTo)
    refuse("group chat was upgraded to a supergroup chat", { migrate_to_chat_id: chat.migratedTo });
  if (chat.bot.status === "left")
    throw new Refusal(403, `Forbidden: bot is not a member of the ${chat.type} chat`);
  if (chat.bot.status !== "kicked") return chat;
  const reason =
    chat.type === "private" ? "bot was blocked by the user" : `bot was kicked from the ${chat.type} chat`;
  throw new Refusal(403, `Forbidden: ${reason}`);
}

export function messageOf(chat: ChatState, id: number, purpose: string): ChatMessage {
  return findMessage(chat, id) ?? refuse(`message to ${purpose} not found`);
}

export function may(
  chat: ChatState,
  right: "can_manage_topics" | "can_delete_messages" | "can_pin_messages",
): boolean {
  return chat.type === "private" || (chat.bot.status === "administrator" && chat.bot[right]);
}
