import { eq } from "drizzle-orm";
import { sessions } from "../schema.js";
import type { Store } from "../store/index.js";
import { foldKey, type SessionRow } from "./memory.js";

export interface SessionRows {
  live(): SessionRow[];
  byId(id: string): SessionRow | undefined;
  byTarget(key: string | undefined): SessionRow | undefined;
  save(row: SessionRow): void;
}

export function createSessionRows(store: Store): SessionRows {
  return {
    live: () => store.select().from(sessions).where(eq(sessions.gone, false)).all(),
    byId: (id) => store.select().from(sessions).where(eq(sessions.id, id)).get(),
    byTarget: (key) =>
      key === undefined
        ? undefined
        : store
            .select()
            .from(sessions)
            .where(eq(sessions.target, foldKey(key)))
            .get(),
    save: (row) =>
      void store.insert(sessions).values(row).onConflictDoUpdate({ target: sessions.id, set: row }).run(),
  };
}
