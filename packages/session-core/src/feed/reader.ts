import { ProtocolError } from "@ccgram/protocol";
import type { Deliveries } from "../actions/deliveries.js";
import { encodeCursor } from "../cursors.js";
import { findAgent } from "../find-provider.js";
import type { Provider, TranscriptFormat } from "../ports/index.js";
import { pacer } from "../scheduling/pace.js";
import type { Backlog, FeedCursor, FeedItem, FeedPage, FeedStart } from "../sessions.js";
import { TranscriptFile, withFile } from "../transcripts/file.js";
import { findOpening } from "../transcripts/opening.js";
import { FILE_START, readBackwards, readRecords, type Position } from "../transcripts/records.js";
import { contentsOf, type TimedContent } from "./contents.js";
import { intoRewritten, parsePlace, pastItem, placeAt, type Place } from "./cursor.js";
import type { Segment } from "./entries.js";
import type { Journal } from "./journal.js";
import { LATE_WRITES_MS, seal } from "./sealing.js";

const PAGE_BYTES = 2 * 1024 * 1024;
const BACKLOG_ITEMS = 1000;
const BACKLOG_BYTES = 8 * 1024 * 1024;

interface Step {
  content: TimedContent | null;
  /** Just after it. */
  place: Place;
  bytes: number;
}

export class FeedReader {
  constructor(
    private readonly journal: Journal,
    private readonly deliveries: Deliveries,
    private readonly providers: readonly Provider[],
  ) {}

  async open(sessionId: string, from: FeedStart): Promise<FeedCursor> {
    if (from === "start") return encodeCursor(placeAt(0, FILE_START, 0));
    const segment = this.journal.segment(sessionId)?.entry;
    const seq = this.journal.lastSeq(sessionId);
    const nowMs = Date.now();
    if (typeof from === "object" && from.path !== segment?.conversation.path) {
      throw new ProtocolError("not_found", `${from.path} is not this session's transcript.`);
    }
    const format = segment && this.#formatOf(segment);
    const position =
      format &&
      (await withFile(segment.conversation.path, async (file): Promise<Position> => {
        if (typeof from === "string")
          return findOpening(file, format, { sinceMs: Infinity, latestReply: from === "latest-reply" });
        for await (const window of readBackwards(file, format, Math.min(from.offset, file.size)))
          return window.at(-1)?.after ?? FILE_START;
        return FILE_START;
      }));
    return encodeCursor(placeAt(seq, position ?? FILE_START, nowMs));
  }

  async read(sessionId: string, cursor: FeedCursor, maxItems: number): Promise<FeedPage> {
    const items: FeedItem[] = [];
    const pace = pacer();
    let place = parsePlace(cursor);
    let bytes = 0;
    for (const step of this.#walk(sessionId, place)) {
      if ((step.content && items.length >= maxItems) || bytes > PAGE_BYTES)
        return { items, cursor: encodeCursor(place), atEnd: false };
      place = step.place;
      bytes += step.bytes;
      if (step.content) items.push({ ...step.content, cursor: encodeCursor(place) });
      await pace();
    }
    return { items, cursor: encodeCursor(place), atEnd: true };
  }

  async backlog(sessionId: string, cursor: FeedCursor): Promise<Backlog> {
    const backlog: Backlog = { items: 0, exact: true, oldestTime: null };
    const pace = pacer();
    let bytes = 0;
    for (const { content, ...step } of this.#walk(sessionId, parsePlace(cursor))) {
      if (backlog.items >= BACKLOG_ITEMS || bytes > BACKLOG_BYTES) return { ...backlog, exact: false };
      bytes += step.bytes;
      if (content && content.type !== "tool_result" && content.type !== "turn_end") {
        backlog.items++;
        backlog.oldestTime ??= content.time;
      }
      await pace();
    }
    return backlog;
  }

  #formatOf(segment: Segment): TranscriptFormat | undefined {
    return findAgent(this.providers, segment.provider)?.transcript;
  }

  /** Alternates between the journal's entries and the stretch of transcript that lies before each. */
  *#walk(sessionId: string, from: Place): Generator<Step> {
    let place = from;
    for (;;) {
      const segment = this.journal.segment(sessionId, place.seq);
      const next = this.journal.next(sessionId, place.seq);
      const left = next?.entry.type === "conversation";
      if (segment && left && Math.abs(Date.now() - next.atMs) > LATE_WRITES_MS) seal(this.journal, segment);

      if (segment) {
        const limit = Math.min(
          segment.entry.end ?? Infinity,
          next?.entry.type === "note" ? next.entry.after : Infinity,
        );
        const read = yield* this.#walkSegment(sessionId, segment.entry, place, limit);
        if (!read) return;
        place = read;
      }
      if (!next || (left && segment?.entry.end === null)) return;

      const time = new Date(next.atMs).toISOString();
      if (next.entry.type === "note") {
        place = { ...place, seq: next.seq };
        yield { content: { ...next.entry.content, time }, place, bytes: 0 };
      } else {
        const { cause, provider, start, sinceMs } = next.entry;
        place = cause === "rewritten" ? intoRewritten(next.seq, place) : placeAt(next.seq, start, sinceMs);
        const announced = cause === "new" || cause === "resumed";
        yield {
          content: announced ? { type: "conversation", provider, resumed: cause === "resumed", time } : null,
          place,
          bytes: 0,
        };
      }
    }
  }

  /** Gives the place reached, or null if the file has changed in a way that the journal does not show yet. */
  *#walkSegment(
    sessionId: string,
    segment: Segment,
    from: Place,
    limit: number,
  ): Generator<Step, Place | null> {
    const format = this.#formatOf(segment);
    const file =
      format && !segment.obsolete && from.offset < limit
        ? TranscriptFile.open(segment.conversation.path)
        : null;
    if (!file || !format) return from;
    let place = from;
    try {
      if (segment.mark && !file.continues(segment.mark)) return segment.end === null ? null : place;
      const source = this.deliveries.sourceFor(sessionId, segment);
      for (const record of readRecords(file, format, { offset: from.offset, state: from.state }, limit)) {
        const contents = contentsOf(record, source);
        for (const content of contents.slice(place.passed)) {
          place = pastItem(place, content.time);
          if (place.passed === contents.length) place = { ...place, ...record.after, passed: 0 };
          if (place.repeats === null) yield { content, place, bytes: 0 };
        }
        place = { ...place, ...record.after, passed: 0 };
        yield { content: null, place, bytes: record.after.offset - record.before.offset };
      }
      return place;
    } finally {
      file.close();
    }
  }
}
