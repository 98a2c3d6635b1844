import type { InlineKeyboardButton } from "@grammyjs/types";
import type * as z from "zod";
import type { Incoming, Tap } from "../inbox/incoming.js";

interface ButtonRules {
  /** Keeps working after the topic was bound, unbound or rebound. Otherwise such a tap is refused. */
  anySession?: boolean;
  /** A second tap on the same button of the same message is refused, unless the first one threw. */
  once?: boolean;
  /** Does not wait for the topic's earlier messages and taps. */
  urgent?: boolean;
}

export interface Button {
  label: string;
  kind: string;
  payload: unknown;
  style?: "danger" | "success" | "primary";
}

/** Rows of our own buttons, and of Telegram's such as `{ text, url }`. Empty rows are left out. */
export type Keyboard = readonly (readonly (Button | InlineKeyboardButton)[])[];

export interface ButtonHandler extends ButtonRules {
  kind: string;
  handle(tap: Tap, payload: unknown): Promise<void>;
}

export interface ButtonKind<Payload> {
  (label: string, payload: Payload, style?: Button["style"]): Button;
  onTap(handle: (tap: Tap, payload: Payload) => Promise<void> | void): ButtonHandler;
}

/** The payload is stored, so it may be of any size, and the button works after a restart. */
export function defineButton<Payload>(
  kind: string,
  schema: z.ZodType<Payload>,
  rules: ButtonRules = {},
): ButtonKind<Payload> {
  const make = (label: string, payload: Payload, style?: Button["style"]): Button => ({
    label,
    kind,
    payload,
    style,
  });
  const onTap: ButtonKind<Payload>["onTap"] = (handle) => ({
    kind,
    ...rules,
    handle: async (tap, payload) => handle(tap, schema.parse(payload)),
  });
  return Object.assign(make, { onTap });
}

export interface ExpectedReply {
  kind: string;
  payload: unknown;
}

export interface ReplyHandler {
  kind: string;
  handle(incoming: Incoming, payload: unknown): Promise<void>;
}

export interface ReplyKind<Payload> {
  (payload: Payload): ExpectedReply;
  onReply(handle: (incoming: Incoming, payload: Payload) => Promise<void> | void): ReplyHandler;
}

/** Gives a meaning to text that replies to one of the bot's messages. See `Tokens.expectReply`. */
export function defineReply<Payload>(kind: string, schema: z.ZodType<Payload>): ReplyKind<Payload> {
  const onReply: ReplyKind<Payload>["onReply"] = (handle) => ({
    kind,
    handle: async (incoming, payload) => handle(incoming, schema.parse(payload)),
  });
  return Object.assign((payload: Payload) => ({ kind, payload }), { onReply });
}
