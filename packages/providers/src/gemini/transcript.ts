import { crc32 } from "node:zlib";
import type { Entry, EntryPart, TranscriptFormat } from "@ccgram/session-core/ports";
import * as z from "zod";
import {
  compacted,
  lenient,
  listOf,
  message,
  notice,
  orElse,
  type Stamp,
  withoutMark,
} from "../shared/entries.js";
import { unescapeMentions } from "./mentions.js";
import { readShellRun } from "./shell-run.js";
import { callPart, hasEnded, RecordedCall, resultEntries, subagentOf } from "./tools.js";

const Texts = orElse(
  z.union([
    z.string().transform((text) => [text]),
    listOf(z.object({ text: z.string() }).transform(({ text }) => text)),
  ]),
  [],
);

const stamped = { id: z.string(), timestamp: orElse(z.string().nullable(), null) };

/** Only a reply that really came from the model has a string as its content; copies have a list. */
const Reply = z.object({
  ...stamped,
  type: z.literal("gemini"),
  content: z.string(),
  thoughts: orElse(
    listOf(z.object({ subject: orElse(z.string(), ""), description: orElse(z.string(), "") })),
    [],
  ),
  toolCalls: orElse(listOf(RecordedCall), []),
  model: lenient(z.string()),
  tokens: lenient(z.object({ total: z.int().min(0) })),
});
type Reply = z.infer<typeof Reply>;

const Line = z.union([
  Reply,
  z.object({ ...stamped, type: z.literal("user"), content: Texts, displayContent: Texts }),
  z.object({ ...stamped, type: z.enum(["info", "warning", "error"]), content: z.string() }),
  z.object({ type: z.literal("gemini") }).transform(() => ({ type: "copy" as const })),
  z.object({ $patch: z.object({}) }).transform(() => ({ type: "patch" as const })),
  z
    .object({ $set: z.object({ sessionId: lenient(z.string()) }) })
    .transform(({ $set }) => ({ type: $set.sessionId ? ("reopen" as const) : ("set" as const) })),
]);

const State = z.object({
  /** The newest reply, which is written again whenever one of its calls changes. Calls are checksums. */
  reply: z
    .object({ ...stamped, characters: z.number(), begun: z.array(z.number()), ended: z.array(z.number()) })
    .nullable(),
  /** Inside a run of old messages under new ids, or just after the line that may begin one. */
  copying: z.enum(["no", "maybe", "yes"]),
  /** The first prompt after that line. What follows it tells whether it is the user's or a summary. */
  held: z.object({ key: z.string().nullable(), time: z.string().nullable(), text: z.string() }).nullable(),
});
type State = z.infer<typeof State>;

/** What Gemini CLI itself reckons with for every Gemini model. */
const WINDOW_TOKENS = 1_048_576;

const INJECTED =
  /^\s*<(session_context|loaded_context|hook_context|state_snapshot|system_note)>|^(System: )?Please continue\.$/;

/** The user's own words: an `@file` adds the file after them. */
function promptText(texts: readonly string[]): string {
  const end = texts.findIndex((text) => text.startsWith("\n--- Content from referenced files ---"));
  const own = (end < 0 ? texts : texts.slice(0, end)).filter((text) => !INJECTED.test(text));
  return unescapeMentions(withoutMark(own.join("")));
}

function promptEntries(stamp: Stamp, text: string): Entry[] {
  return readShellRun(stamp, text) ?? message(stamp, "user", [{ type: "text", text }]);
}

function readPrompt(stamp: Stamp, texts: readonly string[], state: State): Entry[] {
  // The model's history starts with this context, so meeting it again means that all of it is being rewritten.
  if (state.held || (state.reply && texts[0]?.startsWith("<session_context>"))) state.copying = "yes";
  state.held = null;
  const text = promptText(texts);
  if (state.copying === "maybe") state.held = { ...stamp, text };
  return state.copying === "no" ? promptEntries(stamp, text) : [];
}

function readReply(reply: Reply, state: State): Entry[] {
  const { id, timestamp, content, toolCalls, model, tokens } = reply;
  const newest = state.reply;
  // A call that was cancelled can end after the next reply has begun.
  if (toolCalls.length > 0 && timestamp && timestamp < (newest?.timestamp ?? "")) {
    return toolCalls.filter(hasEnded).flatMap(resultEntries);
  }
  const isNew = newest?.id !== id;
  const seen = isNew ? { id, timestamp, characters: 0, begun: [], ended: [] } : newest;
  const begun = toolCalls.filter((call) => !seen.begun.includes(crc32(call.id)));
  const ended = toolCalls.filter((call) => hasEnded(call) && !seen.ended.includes(crc32(call.id)));
  const parts: EntryPart[] = [
    ...(isNew ? reply.thoughts : []).map(({ subject, description }) => ({
      type: "thinking" as const,
      text: [subject && `**${subject}**`, description].filter(Boolean).join("\n\n"),
    })),
    { type: "text", text: content.slice(seen.characters) },
    ...begun.map(callPart),
  ];
  state.reply = {
    ...seen,
    characters: Math.max(seen.characters, content.length),
    begun: [...seen.begun, ...begun.map((call) => crc32(call.id))],
    ended: [...seen.ended, ...ended.map((call) => crc32(call.id))],
  };
  const limitTokens = model?.startsWith("gemini-") ? WINDOW_TOKENS : null;
  const facts = {
    ...(model && { model }),
    ...(tokens && { context: { usedTokens: tokens.total, limitTokens } }),
  };
  return [
    ...message({ key: id, time: timestamp }, "agent", parts),
    ...begun.flatMap((call) => subagentOf(call, true)),
    ...ended.flatMap(resultEntries),
    ...(isNew && (model || tokens) ? [{ type: "facts" as const, facts }] : []),
  ];
}

function readNotice(stamp: Stamp, level: "info" | "warning" | "error", text: string): Entry[] {
  if (text.startsWith("This request failed. Press F12")) return [];
  const entries = notice(stamp, level, text);
  if (text === "Request cancelled.") entries.push({ type: "turn_end", outcome: "interrupted" });
  if (text.startsWith("[API Error")) entries.push({ type: "turn_end", outcome: "failed" });
  return entries;
}

function readLine(line: z.infer<typeof Line>, state: State): Entry[] {
  const { held, copying } = state;
  if (line.type === "user") {
    const texts = line.displayContent.length > 0 ? line.displayContent : line.content;
    return readPrompt({ key: line.id, time: line.timestamp }, texts, state);
  }
  state.held = null;
  switch (line.type) {
    case "reopen":
      state.copying = "maybe";
      return [];
    case "set":
      // A real prompt is followed at once by a new `lastUpdated`, and a summary by the rest of its run.
      if (!held) return [];
      state.copying = "no";
      return promptEntries({ key: held.key, time: held.time }, held.text);
    case "copy":
      if (!held) return [];
      state.copying = "yes";
      return copying === "maybe" ? compacted({ key: held.key, time: held.time }) : [];
    case "patch":
      state.copying = "no";
      return [];
    case "gemini":
      state.copying = "no";
      return readReply(line, state);
    default:
      return readNotice({ key: line.id, time: line.timestamp }, line.type, line.content);
  }
}

/**
 * Gemini's log of edits to the model's history. Removals and rewinds are ignored, since the user saw those
 * lines. Nothing in it marks a reply as the last of its turn.
 */
export const geminiTranscript: TranscriptFormat = {
  leavesTurnsOpen: true,
  read(record, stored) {
    const line = Line.safeParse(record).data;
    if (!line) return { entries: [] };
    // Parsing makes a copy, so the readers may change it.
    const state = State.safeParse(stored).data ?? { reply: null, copying: "no", held: null };
    return { entries: readLine(line, state), state };
  },
  /** The first writing of a reply, which has no calls yet. A prompt will not do: its copy looks the same. */
  isRestartPoint: (record) => Reply.safeParse(record).data?.toolCalls.length === 0,
};
