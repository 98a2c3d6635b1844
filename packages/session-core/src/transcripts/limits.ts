import type { ToolOutput } from "@ccgram/protocol";
import type { Entry, EntryPart, ToolResultEntry } from "../ports/index.js";

const MAX_OUTPUT_CHARACTERS = 256 * 1024;
/** Far deeper nesting overflows the stack of whoever writes the message out. */
const MAX_INPUT_DEPTH = 64;

export type ToolResult = Omit<ToolResultEntry, "output"> & { output: ToolOutput };

/** An entry within the core's limits. A call's input has been parsed. */
export type RecordEntry = Exclude<Entry, ToolResultEntry> | ToolResult;

function limitedOutput(text: string): ToolOutput {
  if (text.length <= MAX_OUTPUT_CHARACTERS) return { text, truncated: false };
  // A slice would keep the whole output alive, and may end inside a character.
  return { text: Buffer.from(text.slice(0, MAX_OUTPUT_CHARACTERS)).toString(), truncated: true };
}

function parsedInput(input: unknown): unknown {
  if (typeof input !== "string") return input ?? null;
  try {
    return JSON.parse(input);
  } catch {
    return { text: input };
  }
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner));
}

function limitedPart(part: EntryPart): EntryPart {
  if (part.type !== "tool") return part;
  const input = parsedInput(part.input);
  return { ...part, input: isDeeperThan(MAX_INPUT_DEPTH, input) ? null : input };
}

export function limited(entry: Entry): RecordEntry {
  if (entry.type === "tool_result") return { ...entry, output: limitedOutput(entry.output) };
  return entry.type === "message" ? { ...entry, parts: entry.parts.map(limitedPart) } : entry;
}
