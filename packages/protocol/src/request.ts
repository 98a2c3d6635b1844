import * as z from "zod";
import { ToolKind } from "./message.js";
import { SessionId, Time } from "./values.js";

export const RequestOption = z.object({
  id: z.string().describe("The menu's digit, or the position from 1 where it shows none."),
  label: z.string(),
  kind: z.enum(["allow_once", "allow_always", "reject_once", "reject_always"]),
  description: z.string().nullable(),
});
export type RequestOption = z.infer<typeof RequestOption>;

export const RequestBody = z.object({
  format: z.enum(["command", "diff", "markdown", "text"]),
  text: z.string(),
  path: z.string().nullable().describe("The file that a diff changes."),
});
export type RequestBody = z.infer<typeof RequestBody>;

/** Something that an agent asks. Each of several questions in a row is a request of its own. */
export const Request = z.object({
  id: z.string(),
  sessionId: SessionId,
  kind: z.enum(["permission", "question", "plan", "prompt"]),
  source: z.enum(["hook", "screen"]),
  title: z.string().describe("The whole prompt as the screen shows it."),
  tool: z.object({ name: z.string(), kind: ToolKind, input: z.unknown() }).nullable(),
  options: z.array(RequestOption).describe("Empty when only terminal keys can answer."),
  responseSchema: z.object({ type: z.literal("string"), enum: z.array(z.string()) }).nullable(),
  openedAt: Time,
  expiresAt: Time.nullable(),
  pane: z.string(),
  question: z.string().describe("The one line that is asked, for a form's heading."),
  body: RequestBody.nullable().describe("The whole command, diff or plan."),
  multiSelect: z.boolean().describe("Answer with `optionIds`."),
  freeText: z.boolean().describe("May be answered with `text`."),
  step: z.object({ index: z.int().min(1), count: z.int().min(1) }).nullable(),
  blocking: z.boolean().describe("False when prompts can still be sent while it is open."),
});
export type Request = z.infer<typeof Request>;

export const RequestCloseReason = z.enum([
  "answered",
  "dismissed",
  "interrupted",
  "turn_ended",
  "vanished",
  "expired",
]);
export type RequestCloseReason = z.infer<typeof RequestCloseReason>;
