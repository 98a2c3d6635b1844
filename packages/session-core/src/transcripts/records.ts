import type { Json } from "@ccgram/protocol";
import type { RecordReading, TranscriptFormat } from "../ports/index.js";
import { pacer } from "../scheduling/pace.js";
import type { Line, TranscriptFile } from "./file.js";
import { parseLine } from "./json-line.js";
import { LARGE_RECORD_BYTES, readOnce } from "./large-records.js";
import { limited, type RecordEntry } from "./limits.js";

const MAX_RECORD_BYTES = 64 * 1024 * 1024;
const FIRST_WINDOW_BYTES = 64 * 1024;
const LARGEST_WINDOW_BYTES = 512 * 1024;

/** A place between two lines, with what the format must remember there. */
export interface Position {
  offset: number;
  state: Json;
}

export const FILE_START: Position = { offset: 0, state: null };

export interface TranscriptRecord {
  before: Position;
  after: Position;
  entries: RecordEntry[];
  restarts: boolean;
}

function notice(text: string): RecordReading {
  return {
    entries: [
      {
        type: "message",
        key: null,
        role: "agent",
        time: null,
        parts: [{ type: "notice", level: "warning", text }],
      },
    ],
  };
}

function read(line: Line, value: unknown, format: TranscriptFormat, state: Json): RecordReading {
  if (line.end - line.offset > MAX_RECORD_BYTES)
    return notice("A transcript record over 64 MiB was skipped.");
  if (value === undefined) return { entries: [] };
  try {
    return format.read(value, state);
  } catch {
    // One odd record must not stop all that follows it.
    return notice("A transcript record could not be read.");
  }
}

function parseRecord(line: Line, format: TranscriptFormat, before: Position): TranscriptRecord {
  const value = line.end - line.offset > MAX_RECORD_BYTES ? undefined : parseLine(line.text());
  const { entries, state = before.state } = read(line, value, format, before.state);
  const restarts = !format.isRestartPoint || (value !== undefined && format.isRestartPoint(value));
  return { before, after: { offset: line.end, state }, entries: entries.map(limited), restarts };
}

export function readRecord(line: Line, format: TranscriptFormat, before: Position): TranscriptRecord {
  const bytes = line.end - line.offset;
  return bytes < LARGE_RECORD_BYTES || bytes > MAX_RECORD_BYTES
    ? parseRecord(line, format, before)
    : readOnce(line, format, before.state, () => parseRecord(line, format, before));
}

export function* readRecords(
  file: TranscriptFile,
  format: TranscriptFormat,
  from: Position,
  to?: number,
): Generator<TranscriptRecord> {
  let before = from;
  for (const line of file.lines(from.offset, to)) {
    const record = readRecord(line, format, before);
    yield record;
    before = record.after;
  }
}

/** The first restart point in `[from, to)`, where `from` may lie inside a line. */
function restartPointIn(
  file: TranscriptFile,
  format: TranscriptFormat,
  from: number,
  to: number,
): number | null {
  if (from <= 0) return 0;
  for (const line of file.lines(from - 1, to)) {
    const { offset } = line;
    if (
      offset >= from &&
      (!format.isRestartPoint || readRecord(line, format, { offset, state: null }).restarts)
    )
      return offset;
  }
  return null;
}

/** The records that end by `to`, in windows from the newest back. Each window is in order and is never empty. */
export async function* readBackwards(
  file: TranscriptFile,
  format: TranscriptFormat,
  to: number = file.size,
): AsyncGenerator<TranscriptRecord[]> {
  const pace = pacer();
  for (let end = to, size = FIRST_WINDOW_BYTES; end > 0; size = Math.min(size * 2, LARGEST_WINDOW_BYTES)) {
    let start: number | null = null;
    for (let reach = size; start === null; reach *= 2) {
      start = restartPointIn(file, format, end - reach, end);
      await pace();
    }
    const window: TranscriptRecord[] = [];
    for (const record of readRecords(file, format, { offset: start, state: null }, end)) {
      window.push(record);
      await pace();
    }
    if (window.length > 0) yield window;
    end = start;
  }
}
