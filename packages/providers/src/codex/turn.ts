import { crc32 } from "node:zlib";
import type { Entry, ToolCall } from "@ccgram/session-core/ports";
import * as z from "zod";
import { message, type Stamp } from "../shared/entries.js";
import { PATCH_TOOL } from "./tools.js";

/** Codex writes most things twice: as an event for its screen, and as an item of the model's history. */
const Source = z.enum(["event", "model"]);
type Source = z.infer<typeof Source>;

/** What must be remembered within one turn. Texts are kept as checksums, since cursors store this. */
export const Turn = z.object({
  /** Where the turn's chat comes from. A turn that stays at `none` has no prompt: it is a compaction. */
  chat: z.enum(["unknown", "none", ...Source.options]),
  last: z.object({ sum: z.number(), source: Source }).nullable(),
  /** The last reply, which `task_complete` repeats. */
  reply: z.number().nullable(),
  answered: z.boolean(),
  /** `owner` is the model's call, which for a script stands for several. */
  calls: z.array(z.object({ id: z.string(), owner: z.string(), sum: z.number(), open: z.boolean() })),
});
export type Turn = z.infer<typeof Turn>;

const MAX_OPEN_CALLS = 64;
const MAX_CLOSED_CALLS = 4;

export function newTurn(chat: Turn["chat"]): Turn {
  return { chat, last: null, reply: null, answered: false, calls: [] };
}

export function checksum(text: string): number {
  return crc32(text.trim());
}

interface Speech {
  role: "user" | "agent";
  text: string;
  source: Source;
  phase?: string | undefined;
}

/** A prompt or a reply, unless it is the second writing of the one before. */
export function say(turn: Turn, stamp: Stamp, { role, text, source, phase }: Speech): Entry[] {
  if (text.trim() === "") return [];
  const sum = checksum(role + text);
  const isRepeat = turn.last?.sum === sum && turn.last.source !== source;
  if (turn.chat !== "event") turn.chat = source;
  turn.last = isRepeat ? null : { sum, source };
  turn.reply = role === "agent" ? checksum(text) : null;
  turn.answered = phase === "final_answer";
  return isRepeat ? [] : message(stamp, role, [{ type: "text", text }], phase);
}

/** An edit is matched by its kind alone, since its paths are relative at first and absolute later. */
function sumOf(call: ToolCall): number {
  return checksum(call.name === PATCH_TOOL ? PATCH_TOOL : (call.title ?? call.name));
}

export function beginCall(turn: Turn, call: ToolCall, owner: string): void {
  turn.calls = [
    ...turn.calls.filter(({ open }) => !open).slice(-MAX_CLOSED_CALLS),
    ...turn.calls.filter(({ open }) => open).slice(-MAX_OPEN_CALLS),
    { id: call.toolCallId, owner, sum: sumOf(call), open: true },
  ];
}

export interface CallResult {
  failed: boolean;
  declined?: true;
  output: string;
}

/** The result of a finished item, after its call if that could not be shown beforehand. */
export function finishCall(turn: Turn, stamp: Stamp, call: ToolCall, result: CallResult): Entry[] {
  const sum = sumOf(call);
  const begun =
    turn.calls.find(({ id }) => id === call.toolCallId) ??
    turn.calls.find((known) => known.open && known.sum === sum);
  if (begun?.open === false) return [];
  if (begun) begun.open = false;
  const toolCallId = begun?.id ?? call.toolCallId;
  return [
    ...(begun ? [] : message(stamp, "agent", [call])),
    { type: "tool_result", toolCallId, ...result, ...(call.diff && { diff: call.diff }) },
  ];
}

/** Ends the calls that no item has ended: those of one `owner`, or all. */
export function closeCalls(turn: Turn, owner: string | null, result: CallResult): Entry[] {
  const closing = turn.calls.filter((call) => call.open && (owner ?? call.owner) === call.owner);
  for (const call of closing) call.open = false;
  return closing.map(({ id }) => ({ type: "tool_result", toolCallId: id, ...result }));
}
