import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Place } from "../place.js";
import { topics } from "../schema.js";
import { openTelegramStore, TELEGRAM_FILE } from "../store.js";

export interface RememberedTopic extends Place {
  sessionId: string;
  title: string | null;
}

/** The bound topics that an adapter kept in this folder, for a report while none runs. */
export function rememberedTopics(directory: string): RememberedTopic[] {
  if (!existsSync(join(directory, TELEGRAM_FILE))) return [];
  const store = openTelegramStore(directory);
  try {
    const rows = store.select().from(topics).all();
    return rows.flatMap(({ chatId, threadId, sessionId, title }) =>
      sessionId ? [{ chatId, threadId, sessionId, title }] : [],
    );
  } finally {
    store.$client.close();
  }
}
