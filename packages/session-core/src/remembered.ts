import { existsSync } from "node:fs";
import { join } from "node:path";
import { CORE_FILE, openCoreStore } from "./database.js";
import { sessions } from "./schema.js";

export interface RememberedSession {
  id: string;
  /** Its target's key, in lower case. */
  target: string | null;
  /** Its pane's key, where panes have one. */
  pane: string | null;
}

/** The sessions that a core kept in this folder, for a report while none runs. */
export function rememberedSessions(directory: string): RememberedSession[] {
  if (!existsSync(join(directory, CORE_FILE))) return [];
  const store = openCoreStore(directory);
  try {
    return store
      .select()
      .from(sessions)
      .all()
      .map(({ id, target, memory }) => ({ id, target, pane: memory.pane }));
  } finally {
    store.$client.close();
  }
}
