import type { MessageEntry } from "../ports/index.js";
import type { FeedContent } from "../sessions.js";
import { messageId, type MessageSource } from "../transcripts/messages.js";
import { keyOf, toolPart } from "../transcripts/parts.js";
import type { TranscriptRecord } from "../transcripts/records.js";

export type TimedContent = FeedContent & { time: string | null };

function partsOf(entry: MessageEntry, key: string, source: MessageSource): TimedContent[] {
  const { role, time } = entry;
  const actionId = role === "user" ? source.actionOf(key, entry) : null;
  const lastText = entry.parts.findLast((part) => part.type === "text");
  return entry.parts.map((part, index): TimedContent => {
    switch (part.type) {
      case "text":
        return {
          type: "text",
          role,
          text: part.text,
          actionId,
          final: entry.phase === "final_answer" && part === lastText,
          time,
        };
      case "thinking":
        return { type: "thinking", text: part.text, time };
      case "notice":
        return { ...part, time };
      case "tool":
        return { type: "tool", tool: toolPart(`${messageId(source, key)}#${index}`, part), time };
    }
  });
}

/** What one record adds to the feed. */
export function contentsOf(record: TranscriptRecord, source: MessageSource): TimedContent[] {
  return record.entries.flatMap((entry): TimedContent[] => {
    switch (entry.type) {
      case "message":
        return partsOf(entry, keyOf(entry, record), source);
      case "tool_result":
        return [{ ...entry, output: entry.output.text, time: null }];
      case "turn_end":
        return [{ ...entry, time: null }];
      case "facts":
      case "subagent":
        return [];
    }
  });
}
