import type { Diff } from "@ccgram/protocol";
import type { Entry, ToolCall } from "@ccgram/session-core/ports";
import * as z from "zod";
import { diffOfPatch, diffOfTexts } from "../shared/diffs.js";
import { firstQuestion, lenient, listOf, orElse } from "../shared/entries.js";
import { tasksOf } from "../shared/tasks.js";

export const SHELL_TOOL = "run_shell_command";

const Response = z.object({ output: lenient(z.string()), error: lenient(z.string()) });

export const RecordedCall = z.object({
  id: z.string(),
  name: z.string(),
  args: orElse(z.record(z.string(), z.unknown()), {}),
  status: orElse(z.string(), ""),
  result: orElse(listOf(z.object({ functionResponse: z.object({ response: Response }) })), []),
  resultDisplay: lenient(z.union([z.string(), z.object({ fileDiff: z.string() })])),
});
export type RecordedCall = z.infer<typeof RecordedCall>;

const Replacement = z.object({ old_string: z.string(), new_string: z.string() });
const Delegation = z.object({ agent_name: z.string() });
const Todos = z.object({
  todos: listOf(z.object({ description: z.string(), status: orElse(z.string(), "") })),
});

export function hasEnded(call: RecordedCall): boolean {
  return ["success", "error", "cancelled"].includes(call.status);
}

/** What an edit proposes, for its dialog. The result brings the diff that was applied. */
function proposedDiff({ name, args }: RecordedCall): Diff | undefined {
  if (name === "write_file" && typeof args["content"] === "string") return diffOfTexts("", args["content"]);
  const edit = name === "replace" ? Replacement.safeParse(args).data : undefined;
  return edit && diffOfTexts(edit.old_string, edit.new_string);
}

export function callPart(call: RecordedCall): ToolCall {
  const diff = proposedDiff(call);
  const title = firstQuestion(call.args) ?? Delegation.safeParse(call.args).data?.agent_name;
  const part: ToolCall = { type: "tool", toolCallId: call.id, name: call.name, input: call.args };
  return { ...part, ...(title && { title }), ...(diff && { diff }) };
}

export function subagentOf(call: RecordedCall, running: boolean): Entry[] {
  const description = call.name === "invoke_agent" && Delegation.safeParse(call.args).data?.agent_name;
  return description ? [{ type: "subagent", id: call.id, description, running }] : [];
}

function todoEntries(call: RecordedCall): Entry[] {
  const todos =
    call.name === "write_todos" && call.status === "success" && Todos.safeParse(call.args).data?.todos;
  if (!todos) return [];
  const kept = todos.filter(({ status }) => status !== "cancelled");
  const tasks = tasksOf(kept.map(({ description, status }) => ({ title: description, status })));
  return [{ type: "facts", facts: { tasks } }];
}

/** A command's output without the frame that is meant for the model. */
function shellOutput(text: string): string {
  return text.replace(/^Output: (\(empty\)$)?/m, "").replace(/\n?Process Group PGID: \S+$/, "");
}

const DECLINED = /^(\[Operation Cancelled\] Reason: User denied|Plan rejected\.)/;

export function resultEntries(call: RecordedCall): Entry[] {
  const { resultDisplay: display } = call;
  const response = call.result[0]?.functionResponse.response;
  const told = (response?.error ?? response?.output ?? "").replace(
    /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
    "",
  );
  const isShell = call.name === SHELL_TOOL;
  const shown = typeof display === "string" && display !== "" ? display : null;
  return [
    {
      type: "tool_result",
      toolCallId: call.id,
      failed: call.status !== "success" || (isShell && /^Exit Code: -?[1-9]/m.test(told)),
      ...(DECLINED.test(told) && { declined: true }),
      output: shown ?? (isShell ? shellOutput(told) : told),
      ...(typeof display === "object" && { diff: diffOfPatch(display.fileDiff) }),
    },
    ...subagentOf(call, false),
    ...todoEntries(call),
  ];
}
