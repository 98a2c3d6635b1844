import { ProtocolError } from "@ccgram/protocol";
import * as z from "zod";
import { decodeCursor } from "../cursors.js";
import type { Position } from "../transcripts/records.js";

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
  /** In a rewritten file: messages up to `lastMs` are repeats. */
  repeats: z.boolean(),
});
export type Place = z.infer<typeof Place>;

export function placeAt(seq: number, position: Position, lastMs: number): Place {
  return { seq, ...position, passed: 0, lastMs, repeats: false };
}

export function parsePlace(cursor: string): Place {
  const place = decodeCursor(Place, cursor);
  if (!place) throw new ProtocolError("invalid_request", "This is not a feed cursor.");
  return place;
}
