import * as z from "zod";
import { ActionAccepted, ActionResult } from "./action.js";
import { Message } from "./message.js";
import { Request, RequestCloseReason } from "./request.js";
import { Session } from "./session.js";
import { SessionId } from "./values.js";

const sessionId = SessionId;

/** What happens to sessions, in order. On the stream each becomes a durable frame. */
export const SessionEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("session.snapshot"), sessionId, data: Session }),
  z.object({
    type: z.literal("session.updated"),
    sessionId,
    data: Session.partial().required({ bindingVersion: true }),
  }),
  z.object({
    type: z.literal("session.removed"),
    sessionId,
    data: z.object({ reason: z.literal("target_gone") }),
  }),
  z.object({ type: z.literal("message.upsert"), sessionId, data: Message }),
  z.object({ type: z.literal("request.opened"), sessionId, data: Request }),
  z.object({ type: z.literal("request.updated"), sessionId, data: Request }),
  z.object({
    type: z.literal("request.closed"),
    sessionId,
    data: z.object({ requestId: z.string(), reason: RequestCloseReason }),
  }),
  z.object({ type: z.literal("action.updated"), sessionId, data: z.union([ActionResult, ActionAccepted]) }),
]);
export type SessionEvent = z.infer<typeof SessionEvent>;
