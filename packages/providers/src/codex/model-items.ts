import { parseJson, type Entry, type ToolCall } from "@ccgram/session-core/ports";
import * as z from "zod";
import {
  ContentText,
  firstQuestion,
  lenient,
  listOf,
  message,
  orElse,
  type Stamp,
} from "../shared/entries.js";
import { scriptCalls } from "./script.js";
import { actionCall, PlanSteps } from "./tools.js";
import { beginCall, closeCalls, say, type CallResult, type Turn } from "./turn.js";

const call_id = z.string();
const name = z.string();

const ModelItem = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("message"),
    role: z.enum(["user", "assistant"]),
    content: listOf(z.object({ text: z.string() })),
    phase: lenient(z.string()),
  }),
  z.object({ type: z.literal("function_call"), call_id, name, arguments: orElse(z.string(), "") }),
  z.object({ type: z.literal("custom_tool_call"), call_id, name, input: z.string() }),
  z.object({ type: z.literal("local_shell_call"), call_id, action: z.unknown() }),
  z.object({
    type: z.enum(["function_call_output", "custom_tool_call_output"]),
    call_id,
    output: ContentText,
  }),
]);

/** The model waiting for something that is already shown. A subagent's report comes back this way. */
const POLLING_TOOLS = new Set(["wait", "wait_agent", "write_stdin"]);

/** Context that Codex gives the model in the user's name. */
const INJECTED = /^\s*(# AGENTS\.md|<([a-z]+[_ ][a-z_ ]+|skill|INSTRUCTIONS)>[^]*<\/\2>\s*$)/;

/**
 * A `response_item`: the model's view. It is the only trace of a call before it ends. Its messages are read
 * only in older files, whose lines are not numbered, and only when no event tells the same.
 */
export function readModelItem(value: unknown, stamp: Stamp, turn: Turn, isNumbered: boolean): Entry[] {
  const item = ModelItem.safeParse(value).data;
  if (!item) return [];
  switch (item.type) {
    case "message": {
      const role = item.role === "user" ? "user" : "agent";
      if (isNumbered || (role === "agent" && (turn.chat === "event" || turn.chat === "none"))) return [];
      const texts = item.content
        .map(({ text }) => text)
        .filter((text) => role === "agent" || !INJECTED.test(text));
      return say(turn, stamp, { role, text: texts.join("\n"), source: "model", phase: item.phase });
    }
    case "function_call":
      return readCall(item.call_id, item.name, parseJson(item.arguments) ?? item.arguments, stamp, turn);
    case "local_shell_call":
      return readCall(item.call_id, "shell", item.action, stamp, turn);
    case "custom_tool_call":
      return item.name === "exec"
        ? readScript(item.call_id, item.input, stamp, turn)
        : readCall(item.call_id, item.name, item.input, stamp, turn);
    default:
      return isNumbered && goesOn(item.output) ? [] : closeCalls(turn, item.call_id, resultOf(item.output));
  }
}

function readPlan(input: unknown): Entry[] {
  const tasks = PlanSteps.safeParse(input).data;
  return tasks ? [{ type: "facts", facts: { tasks } }] : [];
}

const Delegation = z.object({ task_name: z.string() });

function readCall(toolCallId: string, name: string, input: unknown, stamp: Stamp, turn: Turn): Entry[] {
  if (name === "update_plan") return readPlan(input);
  if (POLLING_TOOLS.has(name)) return [];
  const title = firstQuestion(input) ?? Delegation.safeParse(input).data?.task_name;
  const plain: ToolCall = { type: "tool", toolCallId, name, input, ...(title && { title }) };
  const call = actionCall(toolCallId, name, input) ?? plain;
  beginCall(turn, call, toolCallId);
  return message(stamp, "agent", [call]);
}

/** A call whose input the script computes is shown by its item instead, when it ends. */
function readScript(owner: string, script: string, stamp: Stamp, turn: Turn): Entry[] {
  const found = scriptCalls(script);
  const calls = found.flatMap(
    ({ name, input }, index) => actionCall(index === 0 ? owner : `${owner}.${index}`, name, input) ?? [],
  );
  for (const call of calls) beginCall(turn, call, owner);
  const plans = found.filter(({ name }) => name === "update_plan").flatMap(({ input }) => readPlan(input));
  return [...message(stamp, "agent", calls), ...plans];
}

/** The call returned to the model while its command still runs. Its item follows. */
function goesOn(output: string): boolean {
  return /^(Script running|Process running with session ID)|"session_id":\s*\d/m.test(output.slice(0, 400));
}

/** Results that are JSON for the model: an older command's, the user's answers, and mere receipts. */
const JsonOutput = z.union([
  z
    .object({ output: z.string(), metadata: z.object({ exit_code: z.number() }) })
    .transform(({ output, metadata }) => ({ failed: metadata.exit_code !== 0, output })),
  z
    .object({ answers: z.record(z.string(), z.object({ answers: z.array(z.string()) })) })
    .transform(({ answers }) => ({
      failed: false,
      output: Object.entries(answers)
        .map(([id, given]) => `${id} → ${given.answers.join(", ")}`)
        .join("\n"),
    })),
  z
    .union([z.strictObject({ accepted: z.literal(true) }), z.strictObject(Delegation.shape)])
    .transform(() => ({ failed: false, output: "" })),
]);

function resultOf(output: string): CallResult {
  const json = output.startsWith("{") ? JsonOutput.safeParse(parseJson(output)).data : undefined;
  if (json) return json;
  const header = /^(?:(?:Chunk ID|Wall time|Exit code|Process|Original|Total|Script)\b.*\n)+Output:\n*/.exec(
    output,
  )?.[0];
  const failure = /^((Exit code:|Process exited with code) -?[1-9]|Script failed)/m;
  return header
    ? { failed: failure.test(header), output: output.slice(header.length) }
    : {
        failed: /^(aborted|.{0,40}\b(rejected by user|failed)\b)/.test(output),
        ...(/^.{0,40}\brejected by user\b/.test(output) && { declined: true }),
        output,
      };
}
