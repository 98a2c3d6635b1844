import type { Entry, EntryPart, ToolCall, TranscriptFormat, TurnOutcome } from "@ccgram/session-core/ports";
import * as z from "zod";
import { diffOfEdits, diffOfPatch, diffOfTexts } from "../shared/diffs.js";
import {
  compacted,
  ContentText,
  lenient,
  listOf,
  message,
  notice,
  orElse,
  shellRun,
  type Stamp,
  withoutMark,
} from "../shared/entries.js";

const text = lenient(z.string());
const Replacements = listOf(z.object({ oldText: z.string(), newText: z.string() }));
const Change = z.object({ path: z.string(), content: text, edits: lenient(Replacements) });
const Call = z.object({
  type: z.literal("toolCall"),
  id: z.string(),
  name: z.string(),
  arguments: z.unknown().optional(),
});

const Assistant = z.object({
  role: z.literal("assistant"),
  content: orElse(
    listOf(
      z.discriminatedUnion("type", [
        z.object({ type: z.literal("text"), text: z.string() }),
        z.object({ type: z.literal("thinking"), thinking: z.string() }),
        Call,
      ]),
    ),
    [],
  ),
  model: text,
  stopReason: text,
  errorMessage: text,
  usage: lenient(z.object({ totalTokens: z.int().min(1) })),
});

/** The `system` role, which holds the whole prompt, is left out on purpose. */
const Said = z.discriminatedUnion("role", [
  z.object({ role: z.literal("user"), content: ContentText }),
  Assistant,
  z.object({
    role: z.literal("toolResult"),
    toolCallId: z.string(),
    content: ContentText,
    isError: orElse(z.boolean(), false),
    details: lenient(z.object({ patch: z.string() })),
  }),
  z.object({
    role: z.literal("bashExecution"),
    command: z.string(),
    output: orElse(z.string(), ""),
    exitCode: orElse(z.number(), 0),
    cancelled: orElse(z.boolean(), false),
    truncated: orElse(z.boolean(), false),
  }),
]);

const common = { id: text, timestamp: text };
const Line = z.discriminatedUnion("type", [
  z.object({ ...common, type: z.literal("message"), message: Said }),
  z.object({ ...common, type: z.literal("custom_message"), content: ContentText, display: z.literal(true) }),
  z.object({ ...common, type: z.literal("model_change"), modelId: z.string() }),
  z.object({ ...common, type: z.literal("compaction") }),
]);

const OUTCOMES = new Map<string | undefined, TurnOutcome>([
  ["stop", "completed"],
  ["length", "completed"],
  ["aborted", "interrupted"],
  ["error", "failed"],
]);

function readCall(call: z.infer<typeof Call>): ToolCall {
  const change = Change.safeParse(call.arguments).data;
  // Earlier versions made one replacement for each call.
  const edits = change?.edits ?? Replacements.parse([call.arguments]);
  const diff =
    change?.content === undefined
      ? diffOfEdits(edits.map((edit) => [edit.oldText, edit.newText]))
      : diffOfTexts("", change.content);
  return { type: "tool", toolCallId: call.id, name: call.name, input: call.arguments, ...(diff && { diff }) };
}

function readAssistant(reply: z.infer<typeof Assistant>, stamp: Stamp): Entry[] {
  const outcome = OUTCOMES.get(reply.stopReason);
  const parts = reply.content.flatMap((block): EntryPart | [] => {
    if (block.type === "text") return block;
    if (block.type === "thinking") return { type: "thinking", text: block.thinking };
    // A call in a reply that broke off never runs.
    return outcome === "interrupted" || outcome === "failed" ? [] : readCall(block);
  });
  if (outcome === "interrupted") parts.push({ type: "notice", level: "info", text: "Interrupted." });
  if (outcome === "failed")
    parts.push({ type: "notice", level: "error", text: reply.errorMessage || "The request failed." });

  const entries = message(stamp, "agent", parts, outcome === "completed" ? "final_answer" : undefined);
  const context = reply.usage && { usedTokens: reply.usage.totalTokens, limitTokens: null };
  entries.push({
    type: "facts",
    facts: { ...(reply.model && { model: reply.model }), ...(context && { context }) },
  });
  return outcome ? [...entries, { type: "turn_end", outcome }] : entries;
}

/** Pi stores a skill's whole text where the user typed its name. */
function typedPrompt(content: string): string {
  const skill = /^<skill name="([^"]+)"/.exec(content)?.[1];
  const end = content.lastIndexOf("</skill>");
  if (skill && end > 0) return `/skill:${skill} ${content.slice(end + "</skill>".length).trim()}`.trim();
  return withoutMark(content);
}

function readSaid(said: z.infer<typeof Said>, stamp: Stamp): Entry[] {
  switch (said.role) {
    case "user":
      return message(stamp, "user", [{ type: "text", text: typedPrompt(said.content) }]);
    case "assistant":
      return readAssistant(said, stamp);
    case "toolResult": {
      const { toolCallId, isError: failed, content: output, details } = said;
      return [
        {
          type: "tool_result",
          toolCallId,
          failed,
          output,
          ...(details && { diff: diffOfPatch(details.patch) }),
        },
      ];
    }
    case "bashExecution": {
      const output = said.truncated ? `[…]\n${said.output}` : said.output;
      return shellRun(stamp, said.command, output, said.cancelled ? "cancelled" : said.exitCode);
    }
  }
}

function readLine(line: z.infer<typeof Line>): Entry[] {
  const stamp = { key: line.id ?? null, time: line.timestamp ?? null };
  switch (line.type) {
    case "message":
      return readSaid(line.message, stamp);
    case "custom_message":
      return notice(stamp, "info", line.content);
    case "model_change":
      return [{ type: "facts", facts: { model: line.modelId } }];
    case "compaction":
      return compacted(stamp);
  }
}

/** The file is a tree, but it is read in the order in which the user saw it. */
export const piTranscript: TranscriptFormat = {
  read(record) {
    const line = Line.safeParse(record);
    return { entries: line.success ? readLine(line.data) : [] };
  },
};
