import * as z from "zod";
import { newId } from "./ids.js";
import { openEvents, sendJson, streamLines } from "./sending.js";
import { JsonSchema, SIGNATURE, locatePrompt, textOf, type HistoryEntry, type WireFormat } from "./turn.js";

const Request = z.object({
  model: z.string(),
  stream: z.boolean().optional(),
  tools: z.array(z.object({ name: z.string() })).default([]),
  output_config: z.object({ format: z.object({ schema: JsonSchema.optional() }).nullish() }).nullish(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))]),
    }),
  ),
});

const USAGE = {
  input_tokens: 1200,
  output_tokens: 40,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
};

/** Anthropic Messages, spoken by Claude Code and Pi. */
export const anthropic: WireFormat = (body) => {
  const request = Request.parse(body);
  const tools = request.tools.map((tool) => tool.name);
  const history = request.messages
    .filter(({ role }) => role === "user")
    .flatMap(({ content }): HistoryEntry[] =>
      typeof content === "string"
        ? [{ text: content }]
        : content.map(({ type, text }) => ({ text, isResult: type === "tool_result" })),
    );
  return {
    turn: {
      agent: tools.includes("bash") ? "pi" : "claude",
      tools,
      schema: request.output_config?.format?.schema,
      ...locatePrompt(history),
    },
    async answer(response, blocks) {
      const message = {
        id: newId("msg_"),
        type: "message",
        role: "assistant",
        model: request.model,
        content: [],
        stop_reason: null,
        stop_sequence: null,
        usage: USAGE,
      };
      if (!request.stream) {
        const content = [{ type: "text", text: textOf(blocks) }];
        return sendJson(response, 200, { ...message, stop_reason: "end_turn", content });
      }
      const send = openEvents(response);
      send({ type: "message_start", message });
      for (const [index, block] of blocks.entries()) {
        const start = (content_block: object): void =>
          send({ type: "content_block_start", index, content_block });
        const add = (delta: object): void => send({ type: "content_block_delta", index, delta });
        if (block.type === "call") {
          start({ type: "tool_use", id: newId("toolu_"), name: block.name, input: {} });
          add({ type: "input_json_delta", partial_json: JSON.stringify(block.args) });
        } else if (block.type === "thinking") {
          start({ type: "thinking", thinking: "", signature: "" });
          await streamLines(block, (thinking) => add({ type: "thinking_delta", thinking }));
          add({ type: "signature_delta", signature: SIGNATURE });
        } else {
          start({ type: "text", text: "" });
          await streamLines(block, (text) => add({ type: "text_delta", text }));
        }
        send({ type: "content_block_stop", index });
      }
      const stop_reason = blocks.at(-1)?.type === "call" ? "tool_use" : "end_turn";
      send({ type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: USAGE });
      send({ type: "message_stop" });
      response.end();
    },
  };
};
