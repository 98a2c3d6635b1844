import { ProtocolError } from "@ccgram/protocol";
import * as z from "zod";
import { decodeCursor } from "../cursors.js";
import { FILE_START, type Position } from "../transcripts/records.js";

const Place = z.object({
  /** The last journal entry that was passed. */
  seq: z.int().min(0),
  /** The next record of the segment that is in force there. */
  offset: z.int().min(0),
  state: z.json(),
  /** How many of that record's items were passed. */
  passed: z.int().min(0),
  /** The latest time of a message passed, which is all that survives a rewritten file. */
  lastMs: z.number(),
  /** How many items were passed from the first of that time on. A clock that was set back dates some earlier. */
  since: z.int().min(0),
  /** In a rewritten file: what comes before the first item of that time is a repeat, and so are this many more. */
  repeats: z.int().min(0).nullable(),
});
export type Place = z.infer<typeof Place>;

export function placeAt(seq: number, position: Position, lastMs: number): Place {
  return { seq, ...position, passed: 0, lastMs, since: 0, repeats: null };
}

/** The place after one more item. Its `repeats` is null if that item is news. */
export function pastItem(place: Place, time: string | null): Place {
  const { lastMs, since, repeats } = place;
  const atMs = Date.parse(time ?? "");
  const next = { ...place, passed: place.passed + 1 };
  if (atMs > lastMs) return { ...next, lastMs: atMs, since: 1, repeats: null };
  const isCounting = since > (repeats ?? 0);
  if (atMs !== lastMs && !isCounting) return next;
  return repeats ? { ...next, repeats: repeats - 1 } : { ...next, since: since + 1, repeats: null };
}

export function intoRewritten(seq: number, { lastMs, since }: Place): Place {
  return { ...placeAt(seq, FILE_START, lastMs), since, repeats: since };
}

export function parsePlace(cursor: string): Place {
  const place = decodeCursor(Place, cursor);
  if (!place) throw new ProtocolError("invalid_request", "This is not a feed cursor.");
  return place;
}
