import { join } from "node:path";
import { openStore, type Store } from "@ccgram/session-core/store";
import { and, eq, type Column, type SQL } from "drizzle-orm";
import type { Place } from "./place.js";

export type { Store };

export const TELEGRAM_FILE = "telegram.sqlite3";

export function openTelegramStore(directory: string): Store {
  return openStore(join(directory, TELEGRAM_FILE), new URL("../migrations/telegram", import.meta.url));
}

export function isAt(table: { chatId: Column; threadId: Column }, place: Place): SQL | undefined {
  return and(eq(table.chatId, place.chatId), eq(table.threadId, place.threadId));
}
