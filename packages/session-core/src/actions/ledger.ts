import { eq, sql } from "drizzle-orm";
import { actions } from "../schema.js";
import type { ActionReceipt } from "../sessions.js";
import type { Store } from "../store/index.js";

/** How far an action has got. Each stage but the last is committed before its first write. */
export type Stage =
  | "reserved"
  /** A prompt's text may stand in the input box. No key that submits it has been written. */
  | "drafting"
  /** It may have taken effect. */
  | "acting"
  /** The terminal has taken the key that submits a prompt. */
  | "entered";

/** Stands in for the receipt until there is one, so it is what a crash leaves. */
export interface Progress {
  type: "progress";
  sessionId: string;
  stage: Stage;
}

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
