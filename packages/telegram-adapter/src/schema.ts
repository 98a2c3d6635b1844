import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { TopicSettings } from "./options.js";

const place = { chatId: integer("chat_id").notNull(), threadId: integer("thread_id").notNull() };

export const topics = sqliteTable(
  "topics",
  {
    ...place,
    sessionId: text("session_id"),
    title: text("title"),
    settings: text("settings", { mode: "json" }).$type<TopicSettings>().notNull(),
    cursor: text("cursor"),
    sentParts: integer("sent_parts").notNull(),
    blocked: text("blocked"),
  },
  (table) => [primaryKey({ columns: [table.chatId, table.threadId] })],
);

/** A handled update keeps its row without its body for a while, so that a repeat is recognised. */
export const inbox = sqliteTable("inbox", {
  sequence: integer("sequence").primaryKey({ autoIncrement: true }),
  updateId: integer("update_id").notNull().unique(),
  body: text("body", { mode: "json" }),
  receivedAt: integer("received_at").notNull(),
});

export const tokens = sqliteTable("tokens", {
  token: text("token").primaryKey(),
  ...place,
  sessionId: text("session_id"),
  kind: text("kind").notNull(),
  payload: text("payload").notNull(),
  madeAt: integer("made_at").notNull(),
});

export const memory = sqliteTable(
  "memory",
  { slot: text("slot").notNull(), ...place, key: text("key").notNull(), value: text("value").notNull() },
  (table) => [primaryKey({ columns: [table.slot, table.chatId, table.threadId, table.key] })],
);

export const prompts = sqliteTable(
  "prompts",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    ...place,
    messageId: integer("message_id").notNull(),
    key: text("key").notNull(),
    kind: text("kind", { enum: ["message", "shell"] }).notNull(),
    text: text("text").notNull(),
    literal: integer("literal", { mode: "boolean" }).notNull(),
    attachments: text("attachments", { mode: "json" }).$type<string[]>().notNull(),
    /** The text of each message that it was joined from, by the message's id. */
    pieces: text("pieces", { mode: "json" }).$type<Record<string, string>>().notNull(),
    writtenAt: integer("written_at").notNull(),
    late: integer("late", { mode: "boolean" }).notNull(),
    state: text("state", {
      enum: ["waiting", "asking", "typing", "typed", "accepted", "returned", "cancelled"],
    }).notNull(),
    confirmed: integer("confirmed", { mode: "boolean" }).notNull(),
    attempt: integer("attempt").notNull(),
    actionId: text("action_id"),
    noticeId: integer("notice_id"),
    /** What the sender still has to be told. */
    problem: text("problem"),
  },
  (table) => [
    uniqueIndex("prompts_message").on(table.chatId, table.messageId, table.key),
    index("prompts_queue").on(table.chatId, table.threadId, table.state),
    index("prompts_action").on(table.actionId),
  ],
);
