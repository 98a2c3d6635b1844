import type { ServerResponse } from "node:http";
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

export const textOf = (blocks: Block[]): string =>
  blocks.map((block) => (block.type === "text" ? block.text : "")).join("");
