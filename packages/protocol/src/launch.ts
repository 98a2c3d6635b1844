import * as z from "zod";
import { clientText, Time } from "./values.js";

export const CreateSession = z.object({
  directory: clientText(4096),
  provider: z.string(),
  mode: z.string().optional().describe("`normal`, or `yolo` where the adapter allows it."),
  worktree: z.boolean().optional(),
  branch: z.string().min(1).max(200).optional(),
  workspaceId: clientText(4096).optional(),
  resume: clientText(200).optional().describe("The id of a past conversation."),
  id: z.guid().optional().describe("Repeating a creation with the same id gives the same session."),
});
export type CreateSession = z.infer<typeof CreateSession>;

export const AgentInfo = z.object({
  name: z.string(),
  label: z.string(),
  aliases: z.array(z.string()),
  installed: z.boolean(),
  unavailable: z.string().nullable().describe("Why this backend cannot start it."),
  chat: z.boolean().describe("False for a plain shell."),
  canResume: z.boolean(),
  canYolo: z.boolean(),
  toolbar: z.array(z.array(z.string())).describe("Rows of toolbar action names."),
  shortcuts: z.array(z.string()).describe("Commands worth a button, without the slash."),
});
export type AgentInfo = z.infer<typeof AgentInfo>;

export const BackendCapabilities = z.object({
  colour: z.boolean(),
  split: z.boolean(),
  attach: z.boolean(),
  workspaces: z.boolean(),
  nativeWorktrees: z.boolean(),
  outlivesDaemon: z.boolean(),
});
export type BackendCapabilities = z.infer<typeof BackendCapabilities>;

export const HostInfo = z.object({
  name: z.string(),
  home: z.string(),
  backend: z.object({
    name: z.string(),
    problem: z.string().nullable().describe("Why the last listing was not complete."),
    capabilities: BackendCapabilities,
  }),
  agents: z.array(AgentInfo),
});
export type HostInfo = z.infer<typeof HostInfo>;

export const PastConversation = z.object({
  provider: z.string(),
  id: z.string(),
  directory: z.string(),
  summary: z.string(),
  updatedAt: Time,
  sizeBytes: z.int().min(0).describe("Of its transcript."),
});
export type PastConversation = z.infer<typeof PastConversation>;

export const BackendWorkspace = z.object({
  id: z.string(),
  name: z.string(),
  directory: z.string().nullable(),
});
export type BackendWorkspace = z.infer<typeof BackendWorkspace>;
