import type { MessageEntry, TranscriptFormat } from "../ports/index.js";
import type { TranscriptFile } from "./file.js";
import { textOf } from "./parts.js";
import { FILE_START, readBackwards, type Position } from "./records.js";

/** A reply further back than this is not worth opening a topic with. */
const REPLY_REACH_BYTES = 32 * 1024 * 1024;

const isReply = (entry: MessageEntry): boolean => entry.role === "agent" && textOf(entry) !== "";

/**
 * Where to begin reading: at the first message since `sinceMs`, which for a new conversation is the start of the
 * file. With `latestReply`, at the reply before that if there has been none since.
 */
export async function findOpening(
  file: TranscriptFile,
  format: TranscriptFormat,
  { sinceMs, latestReply }: { sinceMs: number; latestReply: boolean },
): Promise<Position> {
  let opening: Position | undefined;
  let wantsReply = latestReply;
  let reachedOlder = false;
  for await (const window of readBackwards(file, format)) {
    for (const record of window.toReversed()) {
      opening ??= record.after;
      const messages = record.entries.filter((entry) => entry.type === "message");
      reachedOlder ||=
        sinceMs === Infinity || messages.some(({ time }) => time !== null && Date.parse(time) < sinceMs);
      if (reachedOlder && (!wantsReply || file.size - record.after.offset > REPLY_REACH_BYTES))
        return opening;
      const replies = messages.some(isReply);
      if (reachedOlder ? replies : messages.some(({ time }) => time !== null)) opening = record.before;
      if (replies) wantsReply = false;
    }
  }
  return reachedOlder && opening ? opening : FILE_START;
}
