import { eq, sql } from "drizzle-orm";
import { actions } from "../schema.js";
import type { ActionReceipt } from "../sessions.js";
import type { Store } from "../store/index.js";
import type { Progress } from "./progress.js";

export interface Ledger {
  find(id: string): { digest: string; receipt: ActionReceipt | Progress } | undefined;
  reserve(id: string, digest: string, progress: Progress): void;
  record(id: string, receipt: ActionReceipt | Progress): void;
}

export function createLedger(store: Store): Ledger {
  const value = sql.placeholder;
  const find = store
    .select()
    .from(actions)
    .where(eq(actions.id, value("id")))
    .prepare();
  const save = store
    .insert(actions)
    .values({ id: value("id"), digest: value("digest"), receipt: value("receipt") })
    .onConflictDoUpdate({ target: actions.id, set: { receipt: sql`excluded.receipt` } })
    .prepare();
  return {
    find: (id) => find.get({ id }),
    reserve: (id, digest, receipt) => void save.run({ id, digest, receipt }),
    record: (id, receipt) => void save.run({ id, digest: "", receipt }),
  };
}
