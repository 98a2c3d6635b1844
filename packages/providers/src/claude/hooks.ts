import { join } from "node:path";
import type { HookReading, HookSupport } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient } from "../shared/entries.js";
import { jsonHookInstaller } from "../shared/json-hooks.js";

const Payload = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  transcript_path: z.string().min(1),
  source: lenient(z.string()),
  model: lenient(z.string()),
  context_window: lenient(z.object({ context_window_size: z.int().positive() })),
  tool_name: lenient(z.string()),
  tool_input: z.unknown().optional(),
});

function read(raw: unknown): HookReading | null {
  const payload = Payload.safeParse(raw).data;
  if (!payload) return null;
  const conversation = { id: payload.session_id, path: payload.transcript_path };
  switch (payload.hook_event_name) {
    case "SessionStart":
      // Compaction also fires it, in the middle of a turn.
      if (payload.source === "compact") return { conversation };
      return { conversation, state: "idle", ...(payload.model && { facts: { model: payload.model } }) };
    case "UserPromptSubmit":
      return { conversation, state: "working" };
    case "PermissionRequest":
      return { conversation, asks: { name: payload.tool_name ?? "", input: payload.tool_input } };
    case "Stop":
    case "StopFailure": {
      // The transcript has the tokens in use, but not the size of the window.
      const contextLimitTokens = payload.context_window?.context_window_size;
      return { conversation, state: "idle", ...(contextLimitTokens && { facts: { contextLimitTokens } }) };
    }
    default:
      return null;
  }
}

/** Failures, subagents and tasks are on disk already, so no hook is installed for them. */
const EVENTS = ["SessionStart", "UserPromptSubmit", "PermissionRequest", "Stop"];

export function claudeHooks(configFolder: string): HookSupport {
  const file = join(configFolder, "settings.json");

  return { read, ...jsonHookInstaller({ provider: "claude", file, events: EVENTS, fields: { timeout: 5 } }) };
}
