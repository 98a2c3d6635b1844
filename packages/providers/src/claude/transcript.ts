import { stripVTControlCharacters } from "node:util";
import type { AgentFacts, Entry, EntryPart, TranscriptFormat } from "@ccgram/session-core/ports";
import * as z from "zod";
import {
  compacted,
  ContentText,
  lenient,
  listOf,
  message,
  notice,
  orElse,
  type Stamp,
} from "../shared/entries.js";
import { unescapeCommand } from "./escaping.js";
import { readCall, readResult, ResultDetails, subagentEnded, ToolResult, ToolUse } from "./tools.js";

const flag = lenient(z.boolean());
const text = lenient(z.string());
const tokens = orElse(z.int().min(0), 0);
const Origin = lenient(z.object({ kind: z.string() }));
const common = { uuid: text, timestamp: text, isSidechain: flag, isMeta: flag };

const Block = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("thinking"), thinking: z.string() }),
  z.object({ type: z.literal("image") }),
  ToolUse,
  ToolResult,
]);
const Blocks = z.union([z.string().transform((text) => [{ type: "text" as const, text }]), listOf(Block)]);

const User = z.object({
  ...common,
  type: z.literal("user"),
  message: z.object({ content: Blocks }),
  origin: Origin,
  toolUseResult: ResultDetails,
  isCompactSummary: flag,
  repeatsCompactSummary: flag,
});

const Assistant = z.object({
  ...common,
  type: z.literal("assistant"),
  isApiErrorMessage: flag,
  message: z.object({
    content: Blocks,
    model: text,
    stop_reason: text,
    usage: lenient(
      z.object({
        input_tokens: tokens,
        output_tokens: tokens,
        cache_creation_input_tokens: tokens,
        cache_read_input_tokens: tokens,
      }),
    ),
  }),
});

const System = z.object({
  ...common,
  type: z.literal("system"),
  subtype: text,
  content: orElse(z.string(), ""),
  level: orElse(z.enum(["info", "warning", "error"]), "info"),
  url: lenient(z.url({ protocol: /^https$/ })),
});

/** A prompt that was taken in the middle of a turn leaves no other record. */
const QueuedPrompt = z.object({
  ...common,
  type: z.literal("attachment"),
  attachment: z.object({
    type: z.literal("queued_command"),
    prompt: ContentText,
    origin: Origin,
    isMeta: flag,
  }),
});

const Line = z.discriminatedUnion("type", [User, Assistant, System, QueuedPrompt]);

function tagged(source: string, tag: string): string {
  const start = source.indexOf(`<${tag}>`);
  const end = source.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? "" : source.slice(start + tag.length + 2, end);
}

function outputOf(source: string, prefix: string): string {
  const streams = [tagged(source, `${prefix}-stdout`), tagged(source, `${prefix}-stderr`)];
  return stripVTControlCharacters(streams.join("\n")).trim();
}

/** Claude also stores its own bookkeeping as user text. Null for what is none of that. */
function readMarkup(source: string, stamp: Stamp): Entry[] | null {
  if (/^\[Request interrupted by user[^\]]*\]$/.test(source)) {
    return [...notice(stamp, "info", "Interrupted."), { type: "turn_end", outcome: "interrupted" }];
  }
  const tag = /^\s*<([a-z_-]+)[ >]/.exec(source)?.[1] ?? "";
  switch (tag) {
    case "task-notification":
      return [subagentEnded(tagged(source, "tool-use-id"))];
    case "command-message": {
      // A skill or a custom command, which starts a turn as a prompt does.
      const typed = `${tagged(source, "command-name")} ${tagged(source, "command-args")}`;
      return message(stamp, "user", [{ type: "text", text: typed.trim() }]);
    }
    case "bash-input":
      return notice(stamp, "info", `$ ${tagged(source, tag).trim()}`);
    case "bash-stdout":
    case "bash-stderr":
      return notice(stamp, "info", outputOf(source, "bash").replace(/&(lt|gt|amp);/g, unescaped));
    case "local-command-stdout":
    case "local-command-stderr":
      return notice(stamp, "info", outputOf(source, "local-command").replace(SAYS_NOTHING_NEW, ""));
    default:
      return INJECTED.test(tag) ? [] : null;
  }
}

/** A compaction has a record of its own. */
const SAYS_NOTHING_NEW = /^(\(no content\)$|Compacted\b[^]*)/;
const INJECTED =
  /^(command-name|local-command-.*|system-reminder|ide_\w+|user-prompt-submit-hook|[a-z-]+-message)$/;

function unescaped(entity: string): string {
  return entity === "&lt;" ? "<" : entity === "&gt;" ? ">" : "&";
}

function readUserTexts(texts: string[], origin: string | undefined, stamp: Stamp): Entry[] {
  const entries: Entry[] = [];
  const typed: string[] = [];
  for (const source of texts) {
    // What a person typed stays theirs, even if it looks like bookkeeping.
    const isTyped = origin === "human" && !/^<(command-|system-reminder>|ide_)/.test(source);
    const markup = isTyped ? null : readMarkup(source, stamp);
    if (markup) entries.push(...markup);
    else if ((origin ?? "human") === "human")
      typed.push(source.replace(/<\/?pasted_content id="\w+">\n?/g, ""));
  }
  return [
    ...message(stamp, "user", [{ type: "text", text: unescapeCommand(typed.join("\n").trim()) }]),
    ...entries,
  ];
}

function readUser(line: z.infer<typeof User>, stamp: Stamp): Entry[] {
  if (line.isCompactSummary || line.repeatsCompactSummary) return [];
  const results: Entry[] = [];
  const texts: string[] = [];
  for (const block of line.message.content) {
    if (block.type === "tool_result") results.push(...readResult(block, line.toolUseResult));
    else if (block.type === "text") texts.push(block.text);
  }
  // Claude names a pasted image in the text, so only an image on its own needs a word.
  if (texts.length === 0 && line.message.content.some(({ type }) => type === "image")) texts.push("[image]");
  return [...results, ...readUserTexts(texts, line.origin?.kind, stamp)];
}

function readAssistant(
  { message: reply, isApiErrorMessage }: z.infer<typeof Assistant>,
  stamp: Stamp,
): Entry[] {
  if (isApiErrorMessage) {
    const failure = notice(stamp, "error", ContentText.parse(reply.content));
    return [...failure, { type: "turn_end", outcome: "failed" }];
  }
  // Claude closes an unfinished turn with this when it resumes, and does not show it.
  const isSynthetic = reply.model === "<synthetic>";
  if (isSynthetic && ContentText.parse(reply.content) === "No response requested.") return [];

  const parts: EntryPart[] = [];
  const effects: Entry[] = [];
  for (const block of reply.content) {
    if (block.type === "text") parts.push(block);
    else if (block.type === "thinking") parts.push({ type: "thinking", text: block.thinking });
    else if (block.type === "tool_use") {
      const read = readCall(block);
      parts.push(read.call);
      effects.push(...read.effects);
    }
  }
  const facts: AgentFacts = { ...(reply.model && { model: reply.model }) };
  const usedTokens = Object.values(reply.usage ?? {}).reduce((sum, count) => sum + count, 0);
  if (usedTokens > 0) facts.context = { usedTokens, limitTokens: null };
  if (!isSynthetic && Object.keys(facts).length > 0) effects.push({ type: "facts", facts });
  const isFinal = reply.stop_reason === "end_turn" && parts.some((part) => part.type === "text");
  return [...message(stamp, "agent", parts, isFinal ? "final_answer" : undefined), ...effects];
}

function readSystem(line: z.infer<typeof System>, stamp: Stamp): Entry[] {
  switch (line.subtype) {
    case "turn_duration":
      return [{ type: "turn_end", outcome: "completed" }];
    case "compact_boundary":
      return compacted(stamp);
    case "local_command":
      return readMarkup(line.content, stamp) ?? [];
    case "informational":
      return line.content.startsWith("Args from unknown skill")
        ? []
        : notice(stamp, line.level, stripVTControlCharacters(line.content));
    case "bridge_status":
      return line.url ? [{ type: "facts", facts: { remoteControlUrl: line.url } }] : [];
    default:
      return [];
  }
}

function readLine(line: z.infer<typeof Line>): Entry[] {
  if (line.isSidechain || line.isMeta) return [];
  const stamp = { key: line.uuid ?? null, time: line.timestamp ?? null };
  switch (line.type) {
    case "user":
      return readUser(line, stamp);
    case "assistant":
      return readAssistant(line, stamp);
    case "system":
      return readSystem(line, stamp);
    case "attachment": {
      const { prompt, origin, isMeta } = line.attachment;
      return isMeta ? [] : readUserTexts([prompt], origin?.kind, stamp);
    }
  }
}

/** Selects by `type`: bookkeeping such as `api-request-blob` has a `message` too, and repeats the chat. */
export const claudeTranscript: TranscriptFormat = {
  read(record) {
    const line = Line.safeParse(record);
    return { entries: line.success ? readLine(line.data) : [] };
  },
};
