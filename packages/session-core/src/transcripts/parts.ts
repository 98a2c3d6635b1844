import { EMPTY_PART, type Part, type ToolKind, type ToolPart } from "@ccgram/protocol";
import type { EntryPart, MessageEntry, ToolCall } from "../ports/index.js";
import type { TranscriptRecord } from "./records.js";

const TITLE_KEYS = ["command", "cmd", "file_path", "path", "query", "pattern"];
const KINDS: [ToolKind, RegExp][] = [
  ["read", /read/i],
  ["edit", /edit|write|patch/i],
  ["search", /grep|glob|search|find/i],
  ["execute", /bash|shell|exec|command/i],
  ["fetch", /fetch|web/i],
  ["think", /think/i],
];

export function toolKind(name: string): ToolKind {
  return KINDS.find(([, words]) => words.test(name))?.[0] ?? "other";
}

function titleOf(input: unknown): string | undefined {
  if (typeof input !== "object" || input === null) return undefined;
  return TITLE_KEYS.map((key): unknown => Reflect.get(input, key)).find(
    (value): value is string => typeof value === "string" && value !== "",
  );
}

export function toolPart(id: string, call: ToolCall): ToolPart {
  const { input } = call;
  return {
    id,
    ...EMPTY_PART,
    type: "tool",
    toolCallId: call.toolCallId,
    name: call.name,
    kind: toolKind(call.name),
    status: "running",
    title: call.title ?? titleOf(input) ?? call.name,
    input,
    output: null,
    diff: call.diff ?? null,
  };
}

export function toPart(id: string, part: EntryPart): Part {
  return part.type === "tool" ? toolPart(id, part) : { id, ...EMPTY_PART, ...part };
}

export function textOf(entry: MessageEntry): string {
  return entry.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

export function keyOf(entry: MessageEntry, record: TranscriptRecord): string {
  if (entry.key !== null) return entry.key;
  const rank = record.entries
    .filter((other) => other.type === "message" && other.key === null)
    .indexOf(entry);
  return `o${record.before.offset}${rank > 0 ? `.${rank}` : ""}`;
}
