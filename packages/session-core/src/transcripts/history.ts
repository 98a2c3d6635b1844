import { ProtocolError, type Message } from "@ccgram/protocol";
import * as z from "zod";
import { decodeCursor, encodeCursor } from "../cursors.js";
import type { TranscriptFormat } from "../ports/index.js";
import { pacer } from "../scheduling/pace.js";
import type { TranscriptFile } from "./file.js";
import { MessageBuilder, runningTools, type BuiltMessage, type MessageSource } from "./messages.js";
import { keyOf } from "./parts.js";
import { readBackwards, readRecords, type Position, type TranscriptRecord } from "./records.js";

/** How far past a page a tool's result is looked for. An interrupted call never gets one. */
const RESULT_REACH_BYTES = 32 * 1024 * 1024;
const RESULT_REACH_PROMPTS = 3;
/** One search call reads this much, and gives a cursor for the rest. */
const SEARCH_REACH_BYTES = 64 * 1024 * 1024;
/** With a match in hand it stops sooner, so that a recent one does not wait for a long read. */
const REACH_WITH_MATCH_BYTES = 4 * 1024 * 1024;

export interface Transcript {
  file: TranscriptFile;
  format: TranscriptFormat;
  source: MessageSource;
}

export interface Page {
  messages: Message[];
  prevCursor: string | null;
}

const Cursor = z.object({
  conversation: z.string(),
  generation: z.int(),
  end: z.int().min(1),
  key: z.string(),
});
type Cursor = z.infer<typeof Cursor>;

function badCursor(): ProtocolError {
  return new ProtocolError(
    "invalid_request",
    "The cursor names no message of this conversation. Load the newest page again.",
  );
}

function cursorAt({ source }: Transcript, { end, key }: BuiltMessage): string {
  return encodeCursor({ conversation: source.conversationId, generation: source.generation, end, key });
}

function parseCursor({ file, source }: Transcript, before: string | undefined): Cursor | null {
  if (before === undefined) return null;
  const cursor = decodeCursor(Cursor, before);
  if (
    cursor?.conversation !== source.conversationId ||
    cursor.generation !== source.generation ||
    cursor.end > file.size
  )
    throw badCursor();
  return cursor;
}

function olderThan(cursor: Cursor | null, messages: BuiltMessage[]): BuiltMessage[] {
  if (!cursor) return messages;
  const at = messages.findIndex(({ key }) => key === cursor.key);
  if (at === -1) throw badCursor();
  return messages.slice(0, at);
}

function build(source: MessageSource, records: TranscriptRecord[]): MessageBuilder {
  const builder = new MessageBuilder(source);
  for (const record of records) builder.add(record);
  return builder;
}

/** Reads on past the page, so that its messages are as complete as when read from the start. */
async function complete(
  page: BuiltMessage[],
  builder: MessageBuilder,
  { file, format }: Transcript,
  from: Position,
): Promise<void> {
  const pace = pacer();
  let prompts = 0;
  for (const record of readRecords(file, format, from, from.offset + RESULT_REACH_BYTES)) {
    const waiting =
      prompts < RESULT_REACH_PROMPTS && page.some(({ message }) => runningTools(message).length > 0);
    if (record.restarts && !waiting) return;
    for (const built of builder.add(record)) {
      if (built.message.role === "user") prompts++;
      if (!page.includes(built)) builder.drop(built);
    }
    await pace();
  }
}

export async function readPage(transcript: Transcript, limit: number, before?: string): Promise<Page> {
  const cursor = parseCursor(transcript, before);
  const windows: TranscriptRecord[][] = [];
  const keys = new Set<string>();
  let end: Position | undefined;
  for await (const window of readBackwards(transcript.file, transcript.format, cursor?.end)) {
    end ??= window.at(-1)?.after;
    windows.unshift(window.filter(({ entries }) => entries.length > 0));
    for (const record of window) {
      // The cursor's own record is not counted: its messages may lie on either side.
      if (record.after.offset === cursor?.end) continue;
      for (const entry of record.entries)
        if (entry.type === "message" && entry.parts.length > 0) keys.add(keyOf(entry, record));
    }
    if (keys.size > limit) break;
  }
  const builder = build(transcript.source, windows.flat());
  const older = olderThan(cursor, builder.messages);
  const page = older.slice(-limit);
  if (cursor && end) await complete(page, builder, transcript, end);
  return {
    messages: page.map(({ message }) => message),
    prevCursor: page[0] && older.length > limit ? cursorAt(transcript, page[0]) : null,
  };
}

/** Messages whose text holds `text` in any letter case, newest first. */
export async function searchPage(
  transcript: Transcript,
  text: string,
  limit: number,
  before?: string,
): Promise<Page> {
  let cursor = parseCursor(transcript, before);
  const from = cursor?.end ?? transcript.file.size;
  const needle = text.toLowerCase();
  const messages: Message[] = [];
  for await (const window of readBackwards(transcript.file, transcript.format, from)) {
    for (const built of olderThan(cursor, build(transcript.source, window).messages).reverse()) {
      const { message } = built;
      if (message.parts.some((part) => part.type === "text" && part.text.toLowerCase().includes(needle)))
        messages.push(message);
      const reach = messages.length > 0 ? REACH_WITH_MATCH_BYTES : SEARCH_REACH_BYTES;
      if (messages.length === limit || from - built.end > reach)
        return { messages, prevCursor: cursorAt(transcript, built) };
    }
    cursor = null;
  }
  return { messages, prevCursor: null };
}
