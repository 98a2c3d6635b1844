import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Progress } from "./actions/progress.js";
import type { JournalEntry } from "./feed/entries.js";
import type { LaunchPlan } from "./launching/plan.js";
import type { ActionReceipt } from "./sessions.js";
import type { SessionMemory } from "./tracking/memory.js";

export const sessions = sqliteTable("sessions", {
  id: text().primaryKey(),
  /** The target's key in lower case. Null while the target is another session's. */
  target: text().unique(),
  gone: integer({ mode: "boolean" }).notNull(),
  memory: text({ mode: "json" }).$type<SessionMemory>().notNull(),
});

/** The backbone of each session's feed: its conversations, and whatever has no transcript. */
export const journal = sqliteTable(
  "journal",
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    sessionId: text("session_id").notNull(),
    atMs: integer("at_ms").notNull(),
    type: text().$type<JournalEntry["type"]>().notNull(),
    entry: text({ mode: "json" }).$type<JournalEntry>().notNull(),
  },
  (table) => [index("journal_by_session").on(table.sessionId, table.seq)],
);

/** Kept for good, so that a late retry never types twice. */
export const actions = sqliteTable("actions", {
  id: text().primaryKey(),
  digest: text().notNull(),
  receipt: text({ mode: "json" }).$type<ActionReceipt | Progress>().notNull(),
});

/** Typed prompts and commands, to be paired with the record that they cause. Only a digest of the text is kept. */
export const deliveries = sqliteTable(
  "deliveries",
  {
    actionId: text("action_id").primaryKey(),
    sessionId: text("session_id").notNull(),
    digest: text().notNull(),
    sentAtMs: integer("sent_at_ms").notNull(),
    expiresAtMs: integer("expires_at_ms").notNull(),
    record: text(),
  },
  (table) => [index("deliveries_by_text").on(table.sessionId, table.digest)],
);

export const launches = sqliteTable("launches", {
  id: text().primaryKey(),
  sessionId: text("session_id").notNull(),
  plan: text({ mode: "json" }).$type<LaunchPlan>().notNull(),
  done: integer({ mode: "boolean" }).notNull(),
});
