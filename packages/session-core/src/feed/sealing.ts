import { statSync } from "node:fs";
import type { Journaled, Segment } from "./entries.js";
import type { Journal } from "./journal.js";

/** An agent flushes its transcript a little after it acts, so a conversation that was left is read this much longer. */
export const LATE_WRITES_MS = 300;

export function sizeNow(segment: Segment): number {
  try {
    return statSync(segment.conversation.path).size;
  } catch {
    return segment.mark?.size ?? 0;
  }
}

/** Ends a segment where its file ends now. What another session appends later is not this one's. */
export function seal(journal: Journal, segment: Journaled<Segment>): void {
  if (segment.entry.end !== null) return;
  segment.entry.end = sizeNow(segment.entry);
  journal.save(segment);
}
