import { randomBytes } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { AgentName } from "../agents/catalogue.js";

export type Prose = { type: "text" | "thinking"; text: string; gapMs?: number };
export type ToolCall = { type: "call"; name: string; args: unknown };
export type Block = Prose | ToolCall;

/** A model request, whatever its wire format. */
export interface Turn {
  agent: AgentName;
  tools: string[];
  /** The newest thing that the user typed. */
  prompt: string;
  /** How many tool results have followed the prompt. */
  results: number;
  /** Set when the agent asks for structured output. */
  schema?: JsonSchema | undefined;
}

/** Reads one request, and knows how to answer it in the same format. */
export type WireFormat = (
  body: unknown,
  url: string,
) => { turn: Turn; answer(response: ServerResponse, blocks: Block[]): Promise<void> };

export const JsonSchema = z.object({
  type: z.unknown().optional(),
  enum: z.array(z.unknown()).optional(),
  get properties(): z.ZodOptional<z.ZodRecord<z.ZodString, typeof JsonSchema>> {
    return z.record(z.string(), JsonSchema).optional();
  },
});
export type JsonSchema = z.infer<typeof JsonSchema>;

export interface HistoryEntry {
  text?: string | null | undefined;
  isResult?: boolean;
}

const INJECTED =
  /^\s*(<(system-reminder|environment_context|session_context|hook_context|turn_aborted|subagent_notification|local-command|command-)|# AGENTS\.md|\[Request interrupted)/;

export function locatePrompt(history: HistoryEntry[]): Pick<Turn, "prompt" | "results"> {
  const at = history.findLastIndex(({ text }) => text?.trim() && !INJECTED.test(text));
  return {
    prompt: history[at]?.text ?? "",
    results: history.slice(at + 1).filter((entry) => entry.isResult).length,
  };
}

export const SIGNATURE = Buffer.from("scripted-signature").toString("base64");

export const newId = (prefix: string): string => prefix + randomBytes(10).toString("hex");

export const textOf = (blocks: Block[]): string =>
  blocks.map((block) => (block.type === "text" ? block.text : "")).join("");

export async function streamLines(block: Prose, write: (line: string) => void): Promise<void> {
  for (const line of block.text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
    write(line);
    if (block.gapMs) await sleep(block.gapMs);
  }
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Starts a stream of server-sent events. An event is named after its `type`, if it has one. */
export function openEvents(response: ServerResponse): (event: Record<string, unknown>) => void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return (event) => {
    const name = typeof event.type === "string" ? `event: ${event.type}\n` : "";
    response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
  };
}
