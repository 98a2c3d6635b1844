import { and, asc, desc, eq, gt, lt, lte, sql } from "drizzle-orm";
import { journal } from "../schema.js";
import type { Store } from "../store/index.js";
import type { JournalEntry, Journaled, Segment } from "./entries.js";

const NOTES_KEPT_MS = 90 * 24 * 60 * 60 * 1000;

export interface Journal {
  append<Entry extends JournalEntry>(sessionId: string, entry: Entry, atMs?: number): Journaled<Entry>;
  save(row: Journaled): void;
  next(sessionId: string, afterSeq: number): Journaled | null;
  /** The newest segment, or the newest up to `seq`. */
  segment(sessionId: string, seq?: number): Journaled<Segment> | null;
  /** Newest first. */
  segments(sessionId: string): Journaled<Segment>[];
  lastSeq(sessionId: string): number;
  /** Runs several writes as one, so that a crash leaves all or none. */
  atomically<T>(job: () => T): T;
  pruneNotes(): void;
}

export function createJournal(store: Store): Journal {
  const columns = { seq: journal.seq, atMs: journal.atMs, entry: journal.entry };
  const ofSession = eq(journal.sessionId, sql.placeholder("sessionId"));
  const seq = sql.placeholder("seq");
  // These run for every reply, so they are prepared once.
  const next = store
    .select(columns)
    .from(journal)
    .where(and(ofSession, gt(journal.seq, seq)))
    .orderBy(asc(journal.seq))
    .prepare();
  const last = store
    .select({ seq: journal.seq })
    .from(journal)
    .where(ofSession)
    .orderBy(desc(journal.seq))
    .prepare();
  const segments = store
    .select(columns)
    .from(journal)
    .where(and(ofSession, lte(journal.seq, seq), eq(journal.type, "conversation")))
    .orderBy(desc(journal.seq))
    .prepare();
  const save = store
    .update(journal)
    .set({ entry: sql`${sql.placeholder("json")}` })
    .where(eq(journal.seq, seq))
    .prepare();

  return {
    append(sessionId, entry, atMs = Date.now()) {
      const { lastInsertRowid } = store
        .insert(journal)
        .values({ sessionId, atMs, type: entry.type, entry })
        .run();
      return { seq: Number(lastInsertRowid), atMs, entry };
    },
    save: (row) => void save.run({ seq: row.seq, json: JSON.stringify(row.entry) }),
    next: (sessionId, afterSeq) => next.get({ sessionId, seq: afterSeq }) ?? null,
    segment: (sessionId, upTo = Number.MAX_SAFE_INTEGER) =>
      (segments.get({ sessionId, seq: upTo }) as Journaled<Segment> | undefined) ?? null,
    segments: (sessionId) =>
      segments.all({ sessionId, seq: Number.MAX_SAFE_INTEGER }) as Journaled<Segment>[],
    lastSeq: (sessionId) => last.get({ sessionId })?.seq ?? 0,
    atomically: (job) => store.$client.transaction(job)(),
    pruneNotes: () =>
      void store
        .delete(journal)
        .where(and(eq(journal.type, "note"), lt(journal.atMs, Date.now() - NOTES_KEPT_MS)))
        .run(),
  };
}
