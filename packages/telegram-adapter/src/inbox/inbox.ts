import { setTimeout as sleep } from "node:timers/promises";
import type { Message, Update } from "@grammyjs/types";
import { and, inArray, isNotNull, isNull, lt } from "drizzle-orm";
import { inbox } from "../schema.js";
import type { Store } from "../store.js";
import type { Tasks } from "../tasks.js";

/** An update, with the messages that continue it. */
export interface Arrival {
  update: Update;
  following: Message[];
  late: boolean;
}

export interface Router {
  /** Updates of one lane are handled in order; lanes run side by side. */
  laneOf(update: Update): string;
  /** Rejects only if the update must be handled again: after a restart, or once the disk has room. */
  handle(arrival: Arrival): Promise<void>;
}

export interface Inbox {
  /** Once this returns, the updates are on disk and may be acknowledged. */
  receive(updates: readonly Update[], late: boolean): void;
}

interface Entry {
  update: Update;
  late: boolean;
  receivedAt: number;
}

/** Telegram repeats an update for at most a day. */
const REMEMBER_MS = 48 * 3_600_000;
/** A client cuts a paste at a convenient break past half of Telegram's limit. */
const SHORTEST_PIECE = 2000;
const NEXT_PIECE_MS = 1000;
/** A key that was tapped long ago was meant for another screen. */
const TAP_LIFETIME_MS = 10 * 60_000;

const mayContinue = (message: Message): boolean =>
  message.media_group_id !== undefined || (message.text?.length ?? 0) >= SHORTEST_PIECE;

function continues(last: Message, next: Message | undefined): next is Message {
  if (!next || next.from?.id !== last.from?.id) return false;
  if (last.media_group_id !== undefined) return next.media_group_id === last.media_group_id;
  return next.text !== undefined && next.date - last.date <= 2 && !/^\/\w+(@\w+)?$/.test(next.text);
}

/** Begins with whatever an earlier run stored and did not finish. */
export function openInbox(store: Store, tasks: Tasks, router: Router): Inbox {
  const lanes = new Map<string, Entry[]>();

  let prunedAt = 0;

  function finish(updates: readonly Update[]): void {
    const ids = updates.map((update) => update.update_id);
    store.update(inbox).set({ body: null }).where(inArray(inbox.updateId, ids)).run();
  }

  async function takePieces(lane: Entry[]): Promise<Entry[]> {
    const pieces = lane.slice(0, 1);
    for (let last = lane[0]; last?.update.message && mayContinue(last.update.message); last = pieces.at(-1)) {
      while (lane.length === pieces.length && performance.now() < last.receivedAt + NEXT_PIECE_MS)
        await sleep(25);
      const next = lane[pieces.length];
      if (!next || !continues(last.update.message, next.update.message)) break;
      pieces.push(next);
    }
    return pieces;
  }

  async function drain(name: string, lane: Entry[]): Promise<void> {
    try {
      for (let first = lane[0]; first; first = lane[0]) {
        const pieces = await takePieces(lane);
        if (tasks.signal.aborted) return;
        const following = pieces.slice(1).flatMap((piece) => piece.update.message ?? []);
        const { update, late } = first;
        await tasks.despiteDisk(() => router.handle({ update, following, late }));
        await tasks.despiteDisk(() => finish(pieces.map((piece) => piece.update)));
        lane.splice(0, pieces.length);
      }
    } finally {
      lanes.delete(name);
    }
  }

  function enqueue(update: Update, late: boolean): void {
    const name = router.laneOf(update);
    const lane = lanes.get(name) ?? [];
    lane.push({ update, late, receivedAt: performance.now() });
    if (lanes.has(name)) return;
    lanes.set(name, lane);
    tasks.run("handling an update", () => drain(name, lane));
  }

  function prune(): void {
    prunedAt = Date.now();
    store
      .delete(inbox)
      .where(and(isNull(inbox.body), lt(inbox.receivedAt, prunedAt - REMEMBER_MS)))
      .run();
  }

  for (const row of store.select().from(inbox).where(isNotNull(inbox.body)).orderBy(inbox.sequence).all()) {
    const update = row.body as Update;
    if (update.callback_query && Date.now() - row.receivedAt > TAP_LIFETIME_MS) finish([update]);
    else enqueue(update, true);
  }

  return {
    receive(updates, late) {
      if (Date.now() - prunedAt > REMEMBER_MS) prune();
      if (updates.length === 0) return;
      const rows = updates.map((body) => ({ updateId: body.update_id, body, receivedAt: Date.now() }));
      const added = store
        .insert(inbox)
        .values(rows)
        .onConflictDoNothing()
        .returning({ id: inbox.updateId })
        .all();
      const fresh = new Set(added.map((row) => row.id));
      for (const update of updates) if (fresh.has(update.update_id)) enqueue(update, late);
    },
  };
}
