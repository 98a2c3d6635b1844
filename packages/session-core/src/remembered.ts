import { existsSync } from "node:fs";
import { join } from "node:path";
import { CORE_FILE, openCoreStore } from "./database.js";
import { sessions } from "./schema.js";

export interface RememberedSession {
  id: string;
  /** Its target's key, in lower case. */
  target: string | null;
}

/** The sessions that a core kept in this folder, for a report while none runs. */
export function rememberedSessions(directory: string): RememberedSession[] {
  if (!existsSync(join(directory, CORE_FILE))) return [];
  const store = openCoreStore(directory);
  try {
    return store.select({ id: sessions.id, target: sessions.target }).from(sessions).all();
  } finally {
    store.$client.close();
  }
}
