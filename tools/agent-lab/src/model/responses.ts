import * as z from "zod";
import { newId } from "./ids.js";
import { openEvents, streamLines } from "./sending.js";
import {
  JsonSchema,
  SIGNATURE,
  locatePrompt,
  type HistoryEntry,
  type ToolCall,
  type WireFormat,
} from "./turn.js";

const Tools = z
  .array(
    z.object({
      type: z.string().default(""),
      name: z.string().optional(),
      tools: z.array(z.object({ name: z.string() })).optional(),
    }),
  )
  .default([]);
const Part = z.object({ text: z.string().optional(), encrypted_content: z.string().optional() });
const Item = z.object({
  type: z.string().optional(),
  role: z.string().optional(),
  tools: Tools,
  content: z.array(Part).catch([]),
});
const Request = z.object({
  tools: Tools,
  input: z.array(Item),
  text: z.object({ format: z.object({ schema: JsonSchema.optional() }).nullish() }).nullish(),
});

function historyOf(item: z.infer<typeof Item>): HistoryEntry[] {
  if (item.type?.endsWith("call_output")) return [{ isResult: true }];
  const parts = item.content.map((part) => ({ text: part.text ?? part.encrypted_content }));
  // A subagent receives its task as a message from its parent.
  if (item.type === "agent_message") return parts.filter((part) => part.text?.includes("[["));
  return item.role === "user" ? parts : [];
}

function callItem(call: ToolCall, namespaces: Map<string, string | undefined>): object {
  // Code-mode models reach most tools only from JavaScript handed to the `exec` tool.
  const { name, args } =
    namespaces.has(call.name) || !namespaces.has("exec")
      ? call
      : { name: "exec", args: `text(await tools.${call.name}(${JSON.stringify(call.args)}));` };
  const common = { call_id: newId("call_"), name, namespace: namespaces.get(name) };
  return typeof args === "string"
    ? { type: "custom_tool_call", id: newId("ctc_"), ...common, input: args }
    : { type: "function_call", id: newId("fc_"), ...common, arguments: JSON.stringify(args) };
}

/** OpenAI Responses, spoken by Codex. */
export const responses: WireFormat = (body) => {
  const request = Request.parse(body);
  const namespaces = new Map<string, string | undefined>();
  for (const tool of [...request.tools, ...request.input.flatMap((item) => item.tools)]) {
    if (tool.tools) for (const inner of tool.tools) namespaces.set(inner.name, tool.name);
    else namespaces.set(tool.name ?? tool.type, undefined);
  }
  return {
    turn: {
      agent: "codex",
      tools: [...namespaces.keys()],
      schema: request.text?.format?.schema,
      ...locatePrompt(request.input.flatMap(historyOf)),
    },
    async answer(response, blocks) {
      const send = openEvents(response);
      const id = newId("resp_");
      send({ type: "response.created", response: { id } });
      for (const [output_index, block] of blocks.entries()) {
        const emit = (type: string, data: object): void =>
          send({ type: `response.${type}`, output_index, ...data });
        if (block.type === "call") {
          emit("output_item.done", { item: callItem(block, namespaces) });
        } else if (block.type === "thinking") {
          const item = { type: "reasoning", id: newId("rs_"), summary: [], encrypted_content: SIGNATURE };
          emit("output_item.added", { item });
          await streamLines(block, (delta) =>
            emit("reasoning_summary_text.delta", { item_id: item.id, summary_index: 0, delta }),
          );
          emit("output_item.done", {
            item: { ...item, summary: [{ type: "summary_text", text: block.text }] },
          });
        } else {
          const phase = block === blocks.at(-1) ? "final_answer" : "commentary";
          const item = { type: "message", id: newId("msg_"), role: "assistant", phase, content: [] };
          emit("output_item.added", { item });
          await streamLines(block, (delta) =>
            emit("output_text.delta", { item_id: item.id, content_index: 0, delta }),
          );
          emit("output_item.done", {
            item: { ...item, content: [{ type: "output_text", text: block.text }] },
          });
        }
      }
      const usage = { input_tokens: 1200, output_tokens: 40, total_tokens: 1240 };
      send({ type: "response.completed", response: { id, status: "completed", usage } });
      response.end();
    },
  };
};
