import { join } from "node:path";
import type { HookReading, HookSupport } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient } from "../shared/entries.js";
import { jsonHookInstaller } from "../shared/json-hooks.js";
import { SHELL_TOOL } from "./tools.js";

const Payload = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  transcript_path: lenient(z.string().min(1)),
  details: lenient(
    z.union([
      z.object({ command: z.string() }).transform((input) => ({ name: SHELL_TOOL, input })),
      z.object({ filePath: z.string(), fileDiff: z.string() }).transform(({ filePath, fileDiff }) => ({
        name: "replace",
        input: { file_path: filePath, fileDiff },
      })),
    ]),
  ),
});

const EVENTS = ["SessionStart", "BeforeAgent", "AfterAgent", "Notification"];

function read(value: unknown): HookReading | null {
  const payload = Payload.safeParse(value).data;
  if (!payload || !EVENTS.includes(payload.hook_event_name)) return null;
  const { hook_event_name: event, session_id: id, transcript_path: path, details } = payload;
  // For a question or a plan it tells only that the screen is about to change.
  if (event === "Notification") return details ? { asks: details } : {};
  return {
    ...(path && { conversation: { id, path } }),
    ...(event === "BeforeAgent" && { state: "working" }),
    ...(event === "AfterAgent" && { state: "idle" }),
  };
}

export function geminiHooks(geminiHome: string): HookSupport {
  return {
    read,
    ...jsonHookInstaller({
      provider: "gemini",
      file: join(geminiHome, "settings.json"),
      events: EVENTS,
      // Without a name, Gemini shows the whole command while the hook runs.
      fields: { name: "ccgram", timeout: 5000 },
    }),
  };
}
