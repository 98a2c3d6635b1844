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
  /** The time of the last message passed, which is all that survives a rewritten file. */
  lastMs: z.number(),
  /** How many items of that very time were passed. */
  ties: z.int().min(0),
  /** In a rewritten file: what is older than `lastMs` is a repeat, and so are this many more items of that time. */
  repeats: z.int().min(0).nullable(),
});
export type Place = z.infer<typeof Place>;

export function placeAt(seq: number, position: Position, lastMs: number): Place {
  return { seq, ...position, passed: 0, lastMs, ties: 0, repeats: null };
}

/** The place after one more item. Its `repeats` is null if that item is news. */
export function pastItem(place: Place, time: string | null): Place {
  const { lastMs, ties, repeats } = place;
  const atMs = Date.parse(time ?? "");
  const next = { ...place, passed: place.passed + 1 };
  if (atMs > lastMs) return { ...next, lastMs: atMs, ties: 1, repeats: null };
  if (atMs !== lastMs) return next;
  return repeats ? { ...next, repeats: repeats - 1 } : { ...next, ties: ties + 1, repeats: null };
}

export function intoRewritten(seq: number, { lastMs, ties }: Place): Place {
  return { ...placeAt(seq, FILE_START, lastMs), ties, repeats: ties };
}

export function parsePlace(cursor: string): Place {
  const place = decodeCursor(Place, cursor);
  if (!place) throw new ProtocolError("invalid_request", "This is not a feed cursor.");
  return place;
}
