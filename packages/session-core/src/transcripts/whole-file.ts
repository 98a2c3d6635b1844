import { basename, extname } from "node:path";
import type { Message } from "@ccgram/protocol";
import type { TranscriptFormat } from "../ports/index.js";
import { pacer } from "../scheduling/pace.js";
import { TranscriptFile } from "./file.js";
import { MessageBuilder } from "./messages.js";
import { FILE_START, readRecord, readRecords } from "./records.js";

/** A call that has no result after this many later messages is taken to have none. */
const MAX_HELD_MESSAGES = 1000;

/** Every message of a transcript in its final revision, oldest first, in bounded memory. */
export async function* readTranscriptFile(
  path: string,
  format: TranscriptFormat,
  conversationId: string = basename(path, extname(path)),
): AsyncGenerator<Message> {
  const file = TranscriptFile.open(path);
  if (!file) throw new Error(`${path} does not exist`);
  const builder = new MessageBuilder({ conversationId, generation: 0, actionOf: () => null });
  const pace = pacer();
  try {
    let position = FILE_START;
    for (const record of readRecords(file, format, FILE_START)) {
      position = record.after;
      if (record.entries.length === 0) continue;
      if (record.restarts) yield* builder.takeSettled(MAX_HELD_MESSAGES);
      builder.add(record);
      await pace();
    }
    // An editor may have saved the file without its last line end.
    builder.add(readRecord(file.rest(position.offset), format, position));
    for (const { message } of builder.messages) yield message;
  } finally {
    file.close();
  }
}
