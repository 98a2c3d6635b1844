import { basename } from "node:path";
import { parseJson, type Entry, type ToolCall } from "@ccgram/session-core/ports";
import * as z from "zod";
import {
  compacted,
  ContentText,
  lenient,
  listOf,
  message,
  orElse,
  shellRun,
  type Stamp,
} from "../shared/entries.js";
import { COMMAND_TOOL, CommandLine, editCall, FileChanges } from "./tools.js";
import { finishCall, say, type Turn } from "./turn.js";

const id = orElse(z.string(), "");
const text = orElse(z.string(), "");

const Item = z.discriminatedUnion("type", [
  z.object({ type: z.literal("UserMessage"), id, content: ContentText }),
  z.object({
    type: z.literal("AgentMessage"),
    id,
    content: ContentText,
    phase: lenient(z.string()),
    questions: lenient(z.array(z.unknown()).min(1)),
  }),
  z.object({ type: z.literal("Reasoning"), id, summary_text: listOf(z.string()) }),
  z.object({ type: z.literal("Plan"), id, text }),
  z.object({
    type: z.literal("CommandExecution"),
    id,
    command: CommandLine,
    source: text,
    status: text,
    aggregated_output: text,
    exit_code: orElse(z.number(), 0),
  }),
  z.object({
    type: z.literal("FileChange"),
    id,
    changes: FileChanges,
    status: text,
    stdout: text,
    stderr: text,
  }),
  z.object({
    type: z.literal("McpToolCall"),
    id,
    server: text,
    tool: text,
    arguments: lenient(z.unknown()),
    status: text,
    result: lenient(z.object({ content: ContentText })),
    error: lenient(z.object({ message: text })),
  }),
  z.object({ type: z.literal("WebSearch"), id, query: text }),
  z.object({ type: z.literal("SubAgentActivity"), id, kind: text, agent_thread_id: id, agent_path: text }),
  z.object({ type: z.literal("ContextCompaction"), id }),
]);

const Answers = orElse(listOf(z.object({ answer: z.string() })), []);

/** What the user said. The answer to a question arrives wrapped in a tag and JSON. */
export function promptText(content: string): string {
  const wrapped = /^<send_user_message_question_reply>([^]*)<\/send_user_message_question_reply>\s*$/.exec(
    content,
  );
  const answers = Answers.parse(parseJson(wrapped?.[1] ?? ""));
  return answers.length > 0 ? answers.map(({ answer }) => answer).join("\n") : content;
}

/** An `item_completed` event: what Codex's own screen shows. */
export function readItem(value: unknown, time: string | null, turn: Turn): Entry[] {
  const item = Item.safeParse(value).data;
  if (!item) return [];
  const stamp: Stamp = { key: item.id || null, time };
  const finish = (call: Omit<ToolCall, "type" | "toolCallId">, failed: boolean, output: string): Entry[] =>
    finishCall(
      turn,
      stamp,
      { type: "tool", toolCallId: item.id, ...call },
      { failed, output, ...("status" in item && item.status === "declined" && { declined: true }) },
    );

  switch (item.type) {
    case "UserMessage":
      return say(turn, stamp, { role: "user", text: promptText(item.content), source: "event" });
    case "AgentMessage":
      // A question is marked as a final answer, though the turn goes on.
      return item.questions
        ? message(stamp, "agent", [{ type: "text", text: item.content }], "commentary")
        : say(turn, stamp, { role: "agent", text: item.content, source: "event", phase: item.phase });
    case "Reasoning":
      return message(stamp, "agent", [{ type: "thinking", text: item.summary_text.join("\n\n") }]);
    case "Plan":
      return message(stamp, "agent", [{ type: "text", text: item.text.trimEnd() }], "final_answer");
    case "CommandExecution":
      if (item.source === "user_shell")
        return shellRun(stamp, item.command, item.aggregated_output, item.exit_code);
      return finish(
        { name: COMMAND_TOOL, input: { command: item.command }, title: item.command },
        item.exit_code !== 0 || hasFailed(item.status),
        item.status === "declined" ? "Declined." : item.aggregated_output,
      );
    case "FileChange":
      return finish(
        editCall(item.id, item.changes),
        hasFailed(item.status),
        item.status === "declined" ? "Declined." : item.stdout + item.stderr,
      );
    case "McpToolCall":
      return finish(
        { name: `mcp__${item.server}__${item.tool}`, input: item.arguments ?? {} },
        hasFailed(item.status),
        item.error?.message ?? item.result?.content ?? "",
      );
    case "WebSearch":
      return finish({ name: "web_search", input: { query: item.query } }, false, "");
    case "SubAgentActivity": {
      const running = !/completed|interrupted|failed|closed/.test(item.kind);
      return [
        { type: "subagent", id: item.agent_thread_id, description: basename(item.agent_path), running },
      ];
    }
    case "ContextCompaction":
      return compacted(stamp);
  }
}

function hasFailed(status: string): boolean {
  return status === "failed" || status === "declined";
}
