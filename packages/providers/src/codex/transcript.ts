import { parseJson, type Entry, type TranscriptFormat } from "@ccgram/session-core/ports";
import * as z from "zod";
import { compacted, lenient, message, notice, orElse, type Stamp } from "../shared/entries.js";
import { promptText, readItem } from "./items.js";
import { readModelItem } from "./model-items.js";
import { checksum, closeCalls, newTurn, say, Turn } from "./turn.js";

const Line = z.object({
  type: z.enum(["event_msg", "response_item", "turn_context"]),
  timestamp: orElse(z.string().nullable(), null),
  ordinal: lenient(z.number()),
  payload: z.unknown(),
});

const text = orElse(z.string(), "");

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("item_completed"), item: z.unknown() }),
  z.object({
    type: z.enum(["task_complete", "turn_complete"]),
    last_agent_message: text,
    error: lenient(z.object({ message: z.string() })),
  }),
  z.object({ type: z.literal("turn_aborted") }),
  z.object({
    type: z.literal("token_count"),
    info: z.object({
      last_token_usage: z.object({ total_tokens: z.int().min(0) }),
      model_context_window: orElse(z.int().min(1).nullable(), null),
    }),
  }),
  // What older versions wrote in place of items.
  z.object({ type: z.literal("user_message"), message: text }),
  z.object({ type: z.literal("agent_message"), message: text, phase: lenient(z.string()) }),
  z.object({ type: z.literal("agent_reasoning"), text }),
  z.object({ type: z.literal("context_compacted") }),
  z.object({ type: z.literal("error"), message: text }),
]);

const TurnStart = z.object({
  type: z.literal("event_msg"),
  payload: z.object({ type: z.enum(["task_started", "turn_started"]) }),
});
const TurnContext = z.object({ model: z.string() });
const ApiError = z.object({ error: z.object({ message: z.string() }) });

function errorNotice(stamp: Stamp, error: string): Entry[] {
  return notice(stamp, "error", ApiError.safeParse(parseJson(error)).data?.error.message ?? error);
}

function readEvent(value: unknown, stamp: Stamp, turn: Turn): Entry[] {
  const event = Event.safeParse(value).data;
  if (!event) return [];
  switch (event.type) {
    case "item_completed":
      return readItem(event.item, stamp.time, turn);
    case "user_message":
      return say(turn, stamp, { role: "user", text: promptText(event.message), source: "event" });
    case "agent_message":
      return say(turn, stamp, { role: "agent", text: event.message, source: "event", phase: event.phase });
    case "agent_reasoning":
      return message(stamp, "agent", [{ type: "thinking", text: event.text }]);
    case "context_compacted":
      return compacted(stamp);
    case "error":
      return errorNotice(stamp, event.message);
    case "token_count": {
      const { last_token_usage: usage, model_context_window: limitTokens } = event.info;
      return [{ type: "facts", facts: { context: { usedTokens: usage.total_tokens, limitTokens } } }];
    }
    case "turn_aborted":
      return [
        ...closeCalls(turn, null, { failed: true, output: "Interrupted." }),
        ...notice(stamp, "info", "Interrupted."),
        { type: "turn_end", outcome: "interrupted" },
      ];
    default: {
      const answer = event.last_agent_message;
      const isTold = turn.answered || turn.reply === checksum(answer);
      return [
        ...closeCalls(turn, null, { failed: false, output: "Still running in the background." }),
        ...(isTold
          ? []
          : say(turn, stamp, { role: "agent", text: answer, source: "event", phase: "final_answer" })),
        ...errorNotice(stamp, event.error?.message ?? ""),
        { type: "turn_end", outcome: event.error ? "failed" : "completed" },
      ];
    }
  }
}

function isTurnStart(record: unknown): boolean {
  return TurnStart.safeParse(record).success;
}

/** A rollout file. Nothing is remembered across the start of a turn. */
export const codexTranscript: TranscriptFormat = {
  read(record, state) {
    if (isTurnStart(record)) return { entries: [], state: newTurn("none") };
    const line = Line.safeParse(record).data;
    if (!line) return { entries: [] };
    if (line.type === "turn_context") {
      const facts = TurnContext.safeParse(line.payload).data;
      return { entries: facts ? [{ type: "facts", facts }] : [] };
    }
    // Parsing makes a copy, so the readers may change it.
    const turn = Turn.safeParse(state).data ?? newTurn("unknown");
    const stamp = { key: null, time: line.timestamp };
    const entries =
      line.type === "event_msg"
        ? readEvent(line.payload, stamp, turn)
        : readModelItem(line.payload, stamp, turn, line.ordinal !== undefined);
    return { entries, state: turn };
  },
  isRestartPoint: isTurnStart,
};
