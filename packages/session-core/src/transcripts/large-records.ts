import type { Json } from "@ccgram/protocol";
import type { TranscriptFormat } from "../ports/index.js";
import type { Line } from "./file.js";

export const LARGE_RECORD_BYTES = 1024 * 1024;
const KEPT_CHARACTERS = 2 * 1024 * 1024;

/** Oldest first, with what they hold in all. */
interface Kept {
  records: Map<string, { record: unknown; characters: number }>;
  characters: number;
}

const keptByFormat = new WeakMap<TranscriptFormat, Kept>();

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((sum: number, inner) => sum + charactersIn(inner), 1);
}

/**
 * Parsing a large record stalls every session, and the live events, each topic and each page all come to it.
 * Most of it is an image or output past the limit, so what it says is small, and the newest of those are kept.
 */
export function readOnce<Reading>(
  line: Line,
  format: TranscriptFormat,
  state: Json,
  read: () => Reading,
): Reading {
  const kept: Kept = keptByFormat.get(format) ?? { records: new Map(), characters: 0 };
  keptByFormat.set(format, kept);
  const key = JSON.stringify([line.fingerprint(), state]);
  const known = kept.records.get(key);
  if (known) return known.record as Reading;

  const record = read();
  const characters = key.length + charactersIn(record);
  if (characters > KEPT_CHARACTERS / 2) return record;
  // A piece of a string would keep the whole of it alive.
  kept.records.set(key, { record: structuredClone(record), characters });
  kept.characters += characters;
  for (const [oldestKey, oldest] of kept.records) {
    if (kept.characters <= KEPT_CHARACTERS) break;
    kept.records.delete(oldestKey);
    kept.characters -= oldest.characters;
  }
  return record;
}
