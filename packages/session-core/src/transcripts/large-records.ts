import type { Json } from "@ccgram/protocol";
import type { TranscriptFormat } from "../ports/index.js";
import type { Line } from "./file.js";

export const LARGE_RECORD_BYTES = 1024 * 1024;
const KEPT_CHARACTERS = 2 * 1024 * 1024;

const kept = new WeakMap<TranscriptFormat, Map<string, unknown>>();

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
  const records = kept.get(format) ?? new Map<string, unknown>();
  kept.set(format, records);
  const key = JSON.stringify([line.fingerprint(), state]);
  const known = records.get(key);
  if (known) return known as Reading;

  const record = read();
  if (charactersIn(record) > KEPT_CHARACTERS / 2) return record;
  // A piece of a string would keep the whole of it alive.
  records.set(key, structuredClone(record));
  for (const oldest of records.keys())
    if (charactersIn([...records]) > KEPT_CHARACTERS) records.delete(oldest);
  return record;
}
