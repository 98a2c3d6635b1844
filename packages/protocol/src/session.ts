import * as z from "zod";
import { HistoryLimit } from "./message.js";
import { Request } from "./request.js";
import { SessionId, Time } from "./values.js";

export const SessionState = z.enum(["starting", "working", "blocked", "done", "idle", "dead", "unknown"]);
export type SessionState = z.infer<typeof SessionState>;

export const Status = z.object({
  state: SessionState,
  detail: z.string().nullable(),
  source: z.enum(["native", "screen", "hook", "transcript"]),
  since: Time,
});
export type Status = z.infer<typeof Status>;

export const Task = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(["open", "running", "done"]),
  owner: z.string().nullable(),
  blockedBy: z.array(z.string()),
});
export type Task = z.infer<typeof Task>;

export const ContextUse = z.object({ usedTokens: z.int().min(0), limitTokens: z.int().min(1).nullable() });
export type ContextUse = z.infer<typeof ContextUse>;

export const Pane = z.object({
  id: z.string(),
  title: z.string(),
  active: z.boolean().describe("Whether input goes here when no pane is named, which is true of `p0` alone."),
  focused: z.boolean().describe("Whether it has the focus at the desk."),
  provider: z.string(),
  state: SessionState,
});
export type Pane = z.infer<typeof Pane>;

/** Why a prompt cannot be typed at this moment. */
export const Hold = z.object({
  reason: z.enum(["starting", "working", "draft", "request", "no_agent", "unverified"]),
  message: z.string(),
});
export type Hold = z.infer<typeof Hold>;

export const Session = z.object({
  id: SessionId,
  bindingVersion: z.int().min(1),
  title: z.string(),
  host: z.string(),
  cwd: z.string(),
  gitBranch: z.string().nullable(),
  provider: z.string(),
  conversation: z
    .object({ id: z.string(), historyLimit: HistoryLimit, historyGeneration: z.int().min(0) })
    .nullable(),
  status: Status,
  approvalMode: z.string(),
  panes: z.array(Pane).describe("The session's own pane, `p0`, comes first."),
  openRequests: z.array(Request).describe("At most one for each pane."),
  capabilities: z.array(z.string()),
  lastActivity: Time,
  model: z.string().nullable(),
  context: ContextUse.nullable(),
  tasks: z.array(Task),
  subagents: z.array(z.string()).describe("What each running subagent was asked to do."),
  mode: z.string().nullable().describe("The agent's permission mode: Def, Edit, Plan, Auto or YOLO."),
  hold: Hold.nullable().describe("Null when `message.send` would be typed now."),
  warning: z.string().nullable().describe("Set while replies cannot be followed, with the reason."),
  formerAgent: z
    .object({ provider: z.string(), conversationId: z.string().nullable() })
    .nullable()
    .describe("The agent that ran here, once it has exited or its terminal is gone."),
  shell: z
    .object({
      marked: z.boolean().describe("Whether the prompt carries the marker that `shell.run` needs."),
      name: z.string(),
      running: z.object({ command: z.string(), output: z.string() }).nullable(),
    })
    .nullable(),
  scope: z
    .enum(["adopted", "created", "available"])
    .describe(
      "`adopted`: an agent in the watched scope. `created`: started by ccgram. `available`: on request.",
    ),
  remoteControlUrl: z.string().nullable(),
});
export type Session = z.infer<typeof Session>;

export const Terminal = z.object({
  pane: z.string(),
  rows: z.int().min(0),
  cols: z.int().min(0),
  ansi: z.string(),
  hash: z.string(),
  cursor: z
    .object({ x: z.int().min(0), y: z.int().min(0) })
    .optional()
    .describe("Counted from 0. Left out when it is hidden or unknown."),
});
export type Terminal = z.infer<typeof Terminal>;

export const Command = z.object({
  name: z.string().describe("Without the slash."),
  description: z.string(),
  source: z.enum(["builtin", "skill", "command"]),
  picker: z.boolean().describe("Opens a menu when given no argument."),
});
export type Command = z.infer<typeof Command>;
