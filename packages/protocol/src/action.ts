import * as z from "zod";
import { MAX_ATTACHED_FILES, MAX_KEYS, MAX_TEXT_BYTES } from "./constants.js";
import { ErrorInfo } from "./errors.js";
import { clientText } from "./values.js";

export const KeyName = z
  .string()
  .regex(
    /^([CMS]-){0,3}([A-Za-z0-9]|Enter|Escape|Tab|Space|BSpace|DC|Up|Down|Left|Right|Home|End|PPage|NPage|F[1-9]|F1[0-2])$/,
  );

const text = clientText(MAX_TEXT_BYTES);
const shortId = clientText(128);
const pane = shortId.optional();
const envelope = { id: z.guid(), bindingVersion: z.int().min(1) };

const Response = z
  .object({
    requestId: shortId,
    optionId: shortId.optional(),
    answer: text.optional().describe("An option's label."),
    optionIds: z.array(shortId).max(64).optional().describe("Every option to tick in a multi-select."),
    text: text.optional().describe("A free-text answer."),
  })
  .refine(
    (data) =>
      [data.optionId, data.answer, data.optionIds, data.text].filter((value) => value !== undefined)
        .length === 1,
    "needs exactly one of optionId, answer, optionIds and text",
  );

export const Action = z.discriminatedUnion("kind", [
  z.object({
    ...envelope,
    kind: z.literal("message.send"),
    data: z.object({
      text,
      dismissRequest: z.boolean().optional(),
      dismissRequestId: shortId.optional().describe("Dismiss this request, and no other."),
      files: z
        .array(z.object({ id: shortId }))
        .max(MAX_ATTACHED_FILES)
        .optional(),
      literal: z.boolean().optional().describe("A leading `/` or `!` is text, not a command."),
    }),
  }),
  z.object({ ...envelope, kind: z.literal("run.interrupt"), data: z.object({}) }),
  z.object({ ...envelope, kind: z.literal("request.respond"), data: Response }),
  z.object({
    ...envelope,
    kind: z.literal("terminal.key"),
    data: z.object({
      keys: z.array(KeyName).min(1).max(MAX_KEYS),
      pane,
      requestId: shortId.optional().describe("Press only while this request is open."),
    }),
  }),
  z.object({
    ...envelope,
    kind: z.literal("terminal.paste"),
    data: z.object({
      text,
      pane,
      raw: z.boolean().optional().describe("Send the bytes as typed, control characters too."),
    }),
  }),
  z.object({ ...envelope, kind: z.literal("terminal.split"), data: z.object({ command: text.optional() }) }),
  z.object({ ...envelope, kind: z.literal("session.close"), data: z.object({}) }),
  z.object({ ...envelope, kind: z.literal("session.rename"), data: z.object({ title: clientText(200) }) }),
  z.object({
    ...envelope,
    kind: z.literal("session.resume"),
    data: z.object({ conversationId: clientText(200) }),
  }),
  z.object({ ...envelope, kind: z.literal("shell.run"), data: z.object({ command: text }) }),
  z.object({ ...envelope, kind: z.literal("shell.setup"), data: z.object({}) }),
]);
export type Action = z.infer<typeof Action>;
export type ActionKind = Action["kind"];

/** An action without its id and binding version. */
export type ActionIntent = {
  [Kind in ActionKind]: Pick<Extract<Action, { kind: Kind }>, "kind" | "data">;
}[ActionKind];

export const ActionResult = z.object({
  actionId: z.string(),
  outcome: z.enum(["sent", "rejected", "unknown"]),
  error: ErrorInfo.nullable(),
  data: z.record(z.string(), z.unknown()).nullable(),
});
export type ActionResult = z.infer<typeof ActionResult>;

/** The transcript has shown that the agent took the prompt. */
export const ActionAccepted = z.object({
  actionId: z.string(),
  outcome: z.literal("sent"),
  messageId: z.string(),
});
export type ActionAccepted = z.infer<typeof ActionAccepted>;
