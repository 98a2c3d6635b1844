import { join } from "node:path";
import type { HookReading, HookSupport } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient } from "../shared/entries.js";
import { jsonHookInstaller } from "../shared/json-hooks.js";

const Payload = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  transcript_path: lenient(z.string()),
  agent_id: lenient(z.string()),
  tool_name: z.string().catch(""),
  tool_input: lenient(z.unknown()),
});

/** Codex asks the user to approve each hook, and its title already tells the state, so these are few. */
const EVENTS = ["SessionStart", "UserPromptSubmit", "PermissionRequest", "Stop"];

function read(value: unknown): HookReading | null {
  const payload = Payload.safeParse(value).data;
  if (!payload || !EVENTS.includes(payload.hook_event_name)) return null;
  const { hook_event_name: event, session_id: id, transcript_path: path } = payload;
  const asks =
    event === "PermissionRequest" ? { asks: { name: payload.tool_name, input: payload.tool_input } } : null;
  // A subagent's hooks carry its own transcript under the parent's id, but its dialogs open in this pane.
  if (payload.agent_id !== undefined) return asks;
  return {
    ...(path && { conversation: { id, path } }),
    ...(event === "UserPromptSubmit" && { state: "working" }),
    ...(event === "Stop" && { state: "idle" }),
    ...asks,
  };
}

export function codexHooks(codexHome: string): HookSupport {
  return {
    read,
    ...jsonHookInstaller({
      provider: "codex",
      file: join(codexHome, "hooks.json"),
      events: EVENTS,
      fields: { timeout: 5 },
    }),
  };
}
