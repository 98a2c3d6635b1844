import * as z from "zod";
import { ErrorInfo } from "./errors.js";
import { SessionEvent } from "./events.js";
import { Terminal } from "./session.js";
import { PROTOCOL, SessionId } from "./values.js";

export const StreamCursor = z.object({ epoch: z.string(), seq: z.int() });
export type StreamCursor = z.infer<typeof StreamCursor>;

export const ClientFrame = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    data: z.object({
      protocol: z.literal(PROTOCOL),
      resume: StreamCursor.nullish(),
      heartbeat: z.boolean().optional().describe("Asks for `heartbeat` frames; a browser cannot see pings."),
    }),
  }),
  z.object({
    type: z.literal("subscribe"),
    data: z.object({ sessionIds: z.union([z.literal("*"), z.array(z.string()).max(1000)]) }),
  }),
  z.object({
    type: z.literal("terminal.watch"),
    data: z.object({
      sessionId: z.string(),
      pane: z.string().optional(),
      intervalMs: z.int().min(500).max(30_000).optional(),
    }),
  }),
  z.object({ type: z.literal("terminal.unwatch"), data: z.object({}) }),
]);
export type ClientFrame = z.infer<typeof ClientFrame>;

const envelope = { v: z.literal(1), epoch: z.string() };
const control = { ...envelope, class: z.literal("control") };
const durable = { ...envelope, class: z.literal("durable"), seq: z.int().min(1) };

const NoticeFrame = z.discriminatedUnion("type", [
  z.object({
    ...control,
    type: z.literal("welcome"),
    data: z.object({
      epoch: z.string(),
      seq: z.int().min(0),
      resumed: z.boolean(),
      heartbeatMs: z.int().optional().describe("Present when `hello` asked for heartbeats."),
    }),
  }),
  z.object({ ...control, type: z.literal("heartbeat"), data: z.object({}) }),
  z.object({
    ...envelope,
    class: z.literal("ephemeral"),
    type: z.literal("terminal.frame"),
    sessionId: SessionId,
    data: Terminal,
  }),
]);

export type DurableFrame = SessionEvent & { v: 1; epoch: string; class: "durable"; seq: number };
export type ServerFrame = z.infer<typeof NoticeFrame> | DurableFrame;

export const ServerFrame = z.union([
  NoticeFrame,
  ...SessionEvent.options.map((event) => event.extend(durable)),
]) as z.ZodType<ServerFrame>;

/** What an attached terminal's viewer sends. */
export const AttachInput = z.object({ type: z.literal("input"), data: z.string() });
export type AttachInput = z.infer<typeof AttachInput>;

/** What it receives. `size` comes before the first output and whenever it changes; `error` just before a close. */
export const AttachFrame = z.discriminatedUnion("type", [
  z.object({ type: z.literal("size"), data: z.object({ rows: z.int().min(0), cols: z.int().min(0) }) }),
  z.object({ type: z.literal("output"), data: z.string() }),
  z.object({ type: z.literal("error"), data: ErrorInfo }),
]);
export type AttachFrame = z.infer<typeof AttachFrame>;
