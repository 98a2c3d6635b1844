import { eq, sql } from "drizzle-orm";
import { actions } from "../schema.js";
import type { ActionReceipt } from "../sessions.js";
import type { Store } from "../store/index.js";

export interface Ledger {
  find(id: string): { digest: string; receipt: ActionReceipt } | undefined;
  /** Committed before anything is typed. After a crash the action is `unknown` for good. */
  reserve(id: string, digest: string): void;
  settle(id: string, receipt: ActionReceipt): void;
}

export function createLedger(store: Store): Ledger {
  const find = store
    .select()
    .from(actions)
    .where(eq(actions.id, sql.placeholder("id")))
    .prepare();
  return {
    find: (id) => find.get({ id }),
    reserve(id, digest) {
      const receipt: ActionReceipt = {
        type: "result",
        result: { actionId: id, outcome: "unknown", error: null, data: null },
      };
      store.insert(actions).values({ id, digest, receipt }).run();
    },
    settle: (id, receipt) => void store.update(actions).set({ receipt }).where(eq(actions.id, id)).run(),
  };
}
