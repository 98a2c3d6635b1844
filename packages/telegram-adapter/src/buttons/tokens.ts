import { createHash } from "node:crypto";
import type { InlineKeyboardButton, InlineKeyboardMarkup } from "@grammyjs/types";
import { eq, lt } from "drizzle-orm";
import { isPrivate, placeOf, type Place } from "../place.js";
import { tokens } from "../schema.js";
import type { Store } from "../store.js";
import { oneLine } from "../text/index.js";
import type { Topics } from "../topics/topics.js";
import type { ExpectedReply, Keyboard } from "./kinds.js";

export interface Token extends Place {
  /** The session that the topic had when this was made. */
  sessionId: string | null;
  kind: string;
  payload: unknown;
}

/** What the bot's buttons and messages stand for. */
export interface Tokens {
  markup(place: Place, buttons: Keyboard): InlineKeyboardMarkup;
  /** Text that replies to this message goes to the kind's handler, while the topic keeps its session. */
  expectReply(place: Place, messageId: number, reply: ExpectedReply): void;
  expectedReply(place: Place, messageId: number): Token | null;
  find(token: string): Token | null;
  /** True for the first tap that asks, and for the same tap after a crash. */
  claim(place: Place, key: string, tapId: string): boolean;
  release(place: Place, key: string): void;
}

const LIFETIME_MS = 90 * 24 * 3_600_000;
const MAX_LABEL = 64;

export function createTokens(store: Store, topics: Topics): Tokens {
  store
    .delete(tokens)
    .where(lt(tokens.madeAt, Date.now() - LIFETIME_MS))
    .run();

  function save(place: Place, { kind, payload }: ExpectedReply, name?: string): string {
    const sessionId = topics.bound(place)?.sessionId ?? null;
    const meaning = { ...placeOf(place), sessionId, kind, payload: JSON.stringify(payload ?? null) };
    // Named after its meaning, so that drawing a keyboard again adds no rows.
    const token =
      name ?? createHash("sha256").update(JSON.stringify(meaning)).digest("base64url").slice(0, 22);
    const row = { ...meaning, madeAt: Date.now() };
    store
      .insert(tokens)
      .values({ token, ...row })
      .onConflictDoUpdate({ target: tokens.token, set: row })
      .run();
    return token;
  }

  function find(token: string): Token | null {
    const row = store.select().from(tokens).where(eq(tokens.token, token)).get();
    return row ? { ...row, payload: JSON.parse(row.payload) } : null;
  }

  function draw(place: Place, button: Keyboard[number][number]): InlineKeyboardButton[] {
    // In a group Telegram refuses the whole message for a Mini App button.
    if (!("kind" in button)) return "web_app" in button && !isPrivate(place) ? [] : [button];
    const text = oneLine(button.label, MAX_LABEL) || "…";
    return [{ text, callback_data: save(place, button), ...(button.style && { style: button.style }) }];
  }

  return {
    find,
    markup: (place, buttons) => ({
      inline_keyboard: buttons
        .map((row) => row.flatMap((button) => draw(place, button)))
        .filter((row) => row.length > 0),
    }),
    expectReply: (place, messageId, reply) => void save(place, reply, `reply:${place.chatId}:${messageId}`),
    expectedReply: (place, messageId) => find(`reply:${place.chatId}:${messageId}`),
    claim(place, key, tapId) {
      const name = `claim:${place.chatId}:${key}`;
      const earlier = find(name);
      if (!earlier) save(place, { kind: "claim", payload: tapId }, name);
      return !earlier || earlier.payload === tapId;
    },
    release: (place, key) =>
      void store
        .delete(tokens)
        .where(eq(tokens.token, `claim:${place.chatId}:${key}`))
        .run(),
  };
}
