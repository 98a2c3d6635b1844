import * as z from "zod";

export const ToolKind = z.enum([
  "read",
  "edit",
  "delete",
  "move",
  "search",
  "execute",
  "fetch",
  "think",
  "other",
]);
export type ToolKind = z.infer<typeof ToolKind>;

export const Diff = z.object({
  text: z.string().describe("A unified diff without its two file lines."),
  added: z.int().min(0),
  removed: z.int().min(0),
});
export type Diff = z.infer<typeof Diff>;

export const ToolOutput = z.object({ text: z.string(), truncated: z.boolean() });
export type ToolOutput = z.infer<typeof ToolOutput>;

/** Every part carries every key on the wire; those that its type does not use are null. */
export const EMPTY_PART = {
  text: null,
  toolCallId: null,
  name: null,
  kind: null,
  status: null,
  title: null,
  input: null,
  output: null,
  diff: null,
  url: null,
  width: null,
  height: null,
  mime: null,
  size: null,
  level: null,
} as const;

const id = z.string();

export const ToolPart = z.looseObject({
  id,
  type: z.literal("tool"),
  toolCallId: z.string(),
  name: z.string(),
  kind: ToolKind,
  status: z.enum(["pending", "running", "completed", "failed"]),
  title: z.string(),
  input: z.unknown(),
  output: ToolOutput.nullable(),
  diff: Diff.nullable(),
  declined: z.literal(true).optional().describe("The user said no, or sent a plan back. Nothing went wrong."),
});
export type ToolPart = z.infer<typeof ToolPart>;

export const NoticeLevel = z.enum(["info", "warning", "error"]);
export type NoticeLevel = z.infer<typeof NoticeLevel>;

export const Part = z.discriminatedUnion("type", [
  z.looseObject({ id, type: z.literal("text"), text: z.string() }),
  z.looseObject({ id, type: z.literal("thinking"), text: z.string() }),
  z.looseObject({ id, type: z.literal("notice"), level: NoticeLevel, text: z.string() }),
  ToolPart,
  z.looseObject({
    id,
    type: z.literal("image"),
    url: z.string(),
    width: z.int().nullable(),
    height: z.int().nullable(),
    mime: z.string().nullable(),
  }),
  z.looseObject({
    id,
    type: z.literal("file"),
    url: z.string(),
    name: z.string(),
    size: z.int().nullable(),
    mime: z.string().nullable(),
  }),
]);
export type Part = z.infer<typeof Part>;

export const Message = z.object({
  id: z.string(),
  revision: z.int().min(1).describe("Replace the whole message on a higher revision; ignore the rest."),
  conversationId: z.string(),
  role: z.enum(["user", "agent", "system"]),
  time: z.string().nullable(),
  complete: z.boolean(),
  parts: z.array(Part),
  actionId: z.string().nullable(),
  phase: z.string().nullable(),
});
export type Message = z.infer<typeof Message>;

export const HistoryLimit = z.enum(["full", "scrollback"]);

export const History = z.object({
  conversation: z.string().nullable(),
  messages: z.array(Message),
  prevCursor: z.string().nullable(),
  historyLimit: HistoryLimit,
  historyGeneration: z.int().min(0),
});
export type History = z.infer<typeof History>;

export const SearchResults = z.object({
  matches: z.array(Message).describe("Newest first."),
  prevCursor: z.string().nullable().describe("Pass as `before` to search older messages."),
});
export type SearchResults = z.infer<typeof SearchResults>;
