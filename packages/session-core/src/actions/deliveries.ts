import { and, asc, eq, gt, isNull, lte, sql } from "drizzle-orm";
import { sha256 } from "../digest.js";
import type { EventHub } from "../events/hub.js";
import type { Segment } from "../feed/entries.js";
import { deliveries } from "../schema.js";
import type { Store } from "../store/index.js";
import { messageId, type MessageSource } from "../transcripts/messages.js";
import { textOf } from "../transcripts/parts.js";
import { roundingOf } from "../transcripts/times.js";

const PROMPT_WINDOW_MS = 60_000;
/** A busy agent writes a queued prompt down only when it gets to it, and a command only when it ends. */
const QUEUED_WINDOW_MS = 24 * 60 * 60 * 1000;
/** An agent that is not busy has written a prompt down by then. */
const LOST_AFTER_MS = 5000;

/** Agents re-space a prompt, and some remove its invisible characters. */
const digestOfText = (text: string): string =>
  sha256(
    text
      .replace(/\p{Cf}/gu, "")
      .replace(/\s+/g, " ")
      .trim(),
  );

/** Pairs what was typed with the record that it caused, one to one and durably. */
export interface Deliveries {
  /** Called before typing, so that the pair is found even after a crash. */
  expect(sessionId: string, actionId: string, text: string, queued: boolean): void;
  cancel(actionId: string): void;
  isPaired(actionId: string): boolean;
  /** The action behind a shell command that has just finished. */
  claimCommand(sessionId: string, command: string): string | null;
  sourceFor(sessionId: string, segment: Segment): MessageSource;
}

export function createDeliveries(store: Store, hub: EventHub): Deliveries {
  const value = sql.placeholder;
  const sameText = and(eq(deliveries.sessionId, value("sessionId")), eq(deliveries.digest, value("digest")));
  const id = { actionId: deliveries.actionId };
  const paired = store
    .select(id)
    .from(deliveries)
    .where(and(sameText, eq(deliveries.record, value("record"))))
    .prepare();
  const oldestWaiting = store
    .select(id)
    .from(deliveries)
    .where(
      and(
        sameText,
        isNull(deliveries.record),
        lte(deliveries.sentAtMs, value("latestMs")),
        gt(deliveries.expiresAtMs, value("atMs")),
      ),
    )
    .orderBy(asc(deliveries.sentAtMs))
    .prepare();

  /** Those that have waited too long. One in a queue (with the longer window) can wait while the agent is busy. */
  const expireLost = store
    .update(deliveries)
    .set({ expiresAtMs: sql`min(${deliveries.expiresAtMs}, ${value("nowMs")})` })
    .where(
      and(
        sameText,
        isNull(deliveries.record),
        sql`${deliveries.sentAtMs} < ${value("nowMs")} - ${LOST_AFTER_MS}`,
        sql`${deliveries.expiresAtMs} - ${deliveries.sentAtMs} <= ${value("windowMs")}`,
      ),
    )
    .prepare();

  function claim(
    sessionId: string,
    digest: string,
    record: string,
    atMs: number,
    slackMs: number,
  ): string | null {
    const found = oldestWaiting.get({ sessionId, digest, atMs, latestMs: atMs + slackMs });
    if (found) store.update(deliveries).set({ record }).where(eq(deliveries.actionId, found.actionId)).run();
    return found?.actionId ?? null;
  }

  return {
    expect(sessionId, actionId, text, queued) {
      const sentAtMs = Date.now();
      const expiresAtMs = sentAtMs + (queued ? QUEUED_WINDOW_MS : PROMPT_WINDOW_MS);
      const digest = digestOfText(text);
      // A prompt that was lost must not claim the record of the one that repeats it.
      expireLost.run({
        sessionId,
        digest,
        nowMs: sentAtMs,
        windowMs: queued ? PROMPT_WINDOW_MS : QUEUED_WINDOW_MS,
      });
      store.insert(deliveries).values({ actionId, sessionId, digest, sentAtMs, expiresAtMs }).run();
    },
    cancel: (actionId) => void store.delete(deliveries).where(eq(deliveries.actionId, actionId)).run(),
    isPaired: (actionId) =>
      Boolean(store.select().from(deliveries).where(eq(deliveries.actionId, actionId)).get()?.record),
    claimCommand: (sessionId, command) => claim(sessionId, digestOfText(command), "shell", Date.now(), 0),
    sourceFor(sessionId, { conversation, generation }) {
      const source: MessageSource = {
        conversationId: conversation.id,
        generation,
        actionOf(key, entry) {
          const digest = digestOfText(textOf(entry));
          const record = `${conversation.id}/${key}`;
          const known = paired.get({ sessionId, digest, record });
          if (known) return known.actionId;
          const atMs = Date.parse(entry.time ?? "") || Date.now();
          const actionId = claim(sessionId, digest, record, atMs, roundingOf(atMs));
          if (actionId)
            hub.publish({
              type: "action.updated",
              sessionId,
              data: { actionId, outcome: "sent", messageId: messageId(source, key) },
            });
          return actionId;
        },
      };
      return source;
    },
  };
}
