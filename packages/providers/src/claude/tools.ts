import type { Diff } from "@ccgram/protocol";
import type { Entry, ToolCall } from "@ccgram/session-core/ports";
import * as z from "zod";
import { diffOfEdits, diffOfHunks, diffOfTexts } from "../shared/diffs.js";
import { ContentText, lenient, listOf, orElse } from "../shared/entries.js";
import { tasksOf } from "../shared/tasks.js";

const text = lenient(z.string());
const Replacements = listOf(z.object({ old_string: z.string(), new_string: z.string() }));

const Question = z.object({
  question: z.string(),
  options: listOf(z.object({ label: z.string(), description: text })),
});

/** The fields of Claude's own tools that say what a call is about. */
export const ToolInput = orElse(
  z.object({
    command: text,
    description: text,
    subject: text,
    skill: text,
    url: text,
    plan: text,
    file_path: text,
    content: text,
    old_string: text,
    new_string: text,
    edits: lenient(Replacements),
    questions: lenient(listOf(Question)),
    todos: lenient(listOf(z.object({ content: z.string(), status: z.string() }))),
  }),
  {},
);
export type ToolInput = z.infer<typeof ToolInput>;

/** What a call would change. Line numbers count from the replaced text until the result gives the real ones. */
export function proposedDiff(input: ToolInput): Diff | undefined {
  if (input.file_path === undefined) return undefined;
  if (input.content !== undefined) return diffOfTexts("", input.content);
  const edits = input.edits ?? Replacements.parse([input]);
  return diffOfEdits(edits.map((edit) => [edit.old_string, edit.new_string]));
}

export const ToolUse = z.object({
  type: z.literal("tool_use"),
  id: z.string(),
  name: z.string(),
  input: z.unknown().optional(),
});

/** A call, and what it says about tasks and subagents. */
export function readCall(use: z.infer<typeof ToolUse>): { call: ToolCall; effects: Entry[] } {
  const input = ToolInput.parse(use.input);
  const isSubagent = use.name === "Agent" || use.name === "Task";
  const title = isSubagent
    ? input.description
    : (input.questions?.[0]?.question ?? input.subject ?? input.skill ?? input.url);
  const diff = proposedDiff(input);
  const effects: Entry[] = [];
  if (isSubagent)
    effects.push({ type: "subagent", id: use.id, description: title ?? use.name, running: true });
  if (use.name === "TodoWrite" && input.todos) {
    const tasks = tasksOf(input.todos.map(({ content, status }) => ({ title: content, status })));
    effects.push({ type: "facts", facts: { tasks } });
  }
  const call: ToolCall = { type: "tool", toolCallId: use.id, name: use.name, input: use.input };
  return { call: { ...call, ...(title && { title }), ...(diff && { diff }) }, effects };
}

export const ToolResult = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: lenient(z.boolean()),
  content: ContentText,
});

const Hunk = z.object({
  oldStart: z.number(),
  oldLines: z.number(),
  newStart: z.number(),
  newLines: z.number(),
  lines: z.array(z.string()),
});

export const ResultDetails = orElse(
  z.object({
    structuredPatch: lenient(z.array(Hunk)),
    answers: lenient(z.record(z.string(), z.string())),
    agentId: text,
    isAsync: lenient(z.boolean()),
  }),
  {},
);

export function subagentEnded(id: string): Entry {
  return { type: "subagent", id, description: "", running: false };
}

const REJECTED = "The user doesn't want to proceed";

/** Some results are instructions to the model, where the user saw something else. */
function shownOutput(content: string, details: z.infer<typeof ResultDetails>): string {
  if (details.answers) {
    return Object.entries(details.answers)
      .map(([question, answer]) => `${question} → ${answer}`)
      .join("\n");
  }
  if (details.agentId && details.isAsync) return "Running in the background.";
  if (content.startsWith(REJECTED)) {
    const said = /, the user said:\n([^]+)/.exec(content)?.[1];
    return said ? `Rejected by the user: ${said}` : "Rejected by the user.";
  }
  if (content.startsWith("User has approved your plan")) return "Plan approved.";
  const reminder = content.search(/^<system-reminder>$/m);
  const hasReminder = reminder >= 0 && content.trimEnd().endsWith("</system-reminder>");
  return (hasReminder ? content.slice(0, reminder).trimEnd() : content).replace(/<\/?tool_use_error>/g, "");
}

export function readResult(
  result: z.infer<typeof ToolResult>,
  details: z.infer<typeof ResultDetails>,
): Entry[] {
  const failed = result.is_error ?? false;
  const entries: Entry[] = [
    {
      type: "tool_result",
      toolCallId: result.tool_use_id,
      failed,
      ...(failed && result.content.startsWith(REJECTED) && { declined: true }),
      output: shownOutput(result.content, details),
      ...(details.structuredPatch?.length ? { diff: diffOfHunks(details.structuredPatch) } : {}),
    },
  ];
  // A failed result does not name its tool, so it may be a subagent's.
  if (failed || (details.agentId && !details.isAsync)) entries.push(subagentEnded(result.tool_use_id));
  return entries;
}
