import { randomUUID } from "node:crypto";
import path from "node:path";
import { AGENTS } from "../agents/catalogue.js";
import { newId } from "../model/ids.js";

export const transcriptPath = (configFolder: string, cwd: string, sessionId: string): string =>
  path.join(configFolder, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), `${sessionId}.jsonl`);

/** Returns a function that turns records into the next lines of one conversation. */
export function createLineWriter(sessionId: string, cwd: string): (record: object) => string {
  let parentUuid: string | null = null;
  return (record) => {
    const uuid = randomUUID();
    const origin = {
      userType: "external",
      entrypoint: "cli",
      cwd,
      sessionId,
      version: AGENTS.claude.version,
    };
    const line = JSON.stringify({
      parentUuid,
      isSidechain: false,
      uuid,
      timestamp: new Date().toISOString(),
      ...origin,
      ...record,
    });
    parentUuid = uuid;
    return `${line}\n`;
  };
}

const user = (content: unknown, fields: object = {}): object => ({
  type: "user",
  message: { role: "user", content },
  ...fields,
});

const assistant = (block: object, stopReason: string): object => ({
  type: "assistant",
  message: {
    id: newId("msg_"),
    type: "message",
    role: "assistant",
    model: "claude-opus-5-6",
    content: [block],
    stop_reason: stopReason,
    usage: {
      input_tokens: 1200,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens: 40,
    },
  },
});

/** Transcript records in the shapes that Claude Code writes. */
export const claudeRecords = {
  prompt: (text: string, promptSource: "typed" | "queued" = "typed"): object =>
    user(text, {
      promptId: randomUUID(),
      permissionMode: "default",
      origin: { kind: "human" },
      promptSource,
    }),
  command: (name: string): object =>
    user(
      `<command-name>${name}</command-name>\n<command-message>${name.slice(1)}</command-message>\n<command-args></command-args>`,
      { rowSource: "local" },
    ),
  text: (text: string, isFinal = true): object =>
    assistant({ type: "text", text }, isFinal ? "end_turn" : "tool_use"),
  thinking: (thinking: string): object =>
    assistant({ type: "thinking", thinking, signature: "" }, "tool_use"),
  apiError: (text: string): object => ({
    ...assistant({ type: "text", text: `API Error: ${text}` }, "stop_sequence"),
    isApiErrorMessage: true,
  }),
  toolCall(name: string, input: object): { id: string; record: object } {
    const id = newId("toolu_");
    return { id, record: assistant({ type: "tool_use", id, name, input }, "tool_use") };
  },
  toolResult: (id: string, output: string, failed = false): object =>
    user([{ type: "tool_result", tool_use_id: id, content: output, is_error: failed }], {
      toolUseResult: { stdout: output, stderr: "", interrupted: false },
    }),
  denial: (id: string): object =>
    user([{ type: "tool_result", tool_use_id: id, content: "The tool use was rejected.", is_error: true }], {
      toolUseResult: "User rejected tool use",
      toolDenialKind: "user-rejected",
    }),
  interruption: (detail = ""): object =>
    user([{ type: "text", text: `[Request interrupted by user${detail}]` }], { rowSource: "harness" }),
  turnEnd: (durationMs: number): object => ({
    type: "system",
    subtype: "turn_duration",
    durationMs,
    isMeta: false,
  }),
  queued: (operation: "enqueue" | "dequeue", content?: string): object => ({
    type: "queue-operation",
    operation,
    content,
  }),
};
