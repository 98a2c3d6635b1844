import type { Entry, ToolCall, TranscriptFormat } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient, listOf, message, notice, orElse } from "../shared/entries.js";

const name = lenient(z.string().min(1));

const Kind = z.object({ type: name, source: name });

const Step = z.object({
  ...Kind.shape,
  step_index: lenient(z.number()),
  status: orElse(z.string(), ""),
  created_at: orElse(z.string().nullable(), null),
  content: orElse(
    z.union([
      z.string(),
      listOf(z.union([z.string(), z.object({ text: z.string() }).transform(({ text }) => text)])).transform(
        (texts) => texts.join("\n"),
      ),
    ]),
    "",
  ),
  tool_calls: orElse(
    listOf(
      z.object({
        name: z.string(),
        id: name,
        tool_call_id: name,
        args: lenient(z.unknown()),
        arguments: lenient(z.unknown()),
      }),
    ),
    [],
  ),
  tool_call_id: name,
  id: name,
  tool_name: name,
});

/** Calls without a result, since a result may name only its tool. */
const OpenCalls = orElse(z.array(z.object({ id: z.string(), name: z.string() })), []);
const MAX_OPEN_CALLS = 32;

const USER = new Set(["USER_INPUT", "USER_EXPLICIT", "USER_IMPLICIT"]);
const AGENT = new Set(["PLANNER_RESPONSE", "MODEL"]);
const RESULT = new Set(["RUN_COMMAND", "TOOL_RESULT", "EXECUTE_RESULT", "RESULT"]);

function kindOf(step: z.infer<typeof Kind> | undefined): string {
  return (step?.type ?? step?.source ?? "").toUpperCase();
}

/** The request, without the blocks of context around it. */
function promptText(content: string): string {
  const [, request] = content.split(/<\/?USER_REQUEST>/);
  return (request ?? content.split(/<[A-Z]+(?:_[A-Z]+)+>/, 1)[0] ?? "").trim();
}

/** Written from a description of the format: no real file has been read with it. */
export const antigravityTranscript: TranscriptFormat = {
  read(record, state) {
    const step = Step.safeParse(record).data;
    if (!step) return { entries: [] };
    const kind = kindOf(step);
    const stamp = { key: null, time: step.created_at };
    const open = OpenCalls.parse(state ?? []);

    if (USER.has(kind)) {
      return {
        entries: message(stamp, "user", [{ type: "text", text: promptText(step.content) }]),
        state: null,
      };
    }
    if (kind === "INFO" || kind === "ERROR") {
      return { entries: notice(stamp, kind === "INFO" ? "info" : "error", step.content) };
    }
    if (AGENT.has(kind)) {
      const calls = step.tool_calls.map((call, index): ToolCall => ({
        type: "tool",
        toolCallId:
          call.id ?? call.tool_call_id ?? `${call.name}-${step.step_index ?? step.created_at}-${index}`,
        name: call.name,
        input: call.args ?? call.arguments ?? {},
      }));
      const isLast = calls.length === 0 && step.content.trim() !== "";
      const parts = [{ type: "text" as const, text: step.content }, ...calls];
      return {
        entries: isLast
          ? [...message(stamp, "agent", parts, "final_answer"), { type: "turn_end", outcome: "completed" }]
          : message(stamp, "agent", parts),
        state: [...open, ...calls.map((call) => ({ id: call.toolCallId, name: call.name }))].slice(
          -MAX_OPEN_CALLS,
        ),
      };
    }
    const call =
      open.find(({ id }) => id === (step.tool_call_id ?? step.id)) ??
      open.find((known) => known.name === (step.tool_name ?? kind.toLowerCase()));
    if (!call || !RESULT.has(kind)) return { entries: [] };
    const failed = /error|fail|cancel/i.test(step.status);
    const result: Entry = { type: "tool_result", toolCallId: call.id, failed, output: step.content };
    return { entries: [result], state: open.filter((known) => known !== call) };
  },
  isRestartPoint: (record) => USER.has(kindOf(Kind.safeParse(record).data)),
};
