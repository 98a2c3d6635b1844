import * as z from "zod";
import { openEvents, sendJson, streamLines } from "./sending.js";
import { JsonSchema, SIGNATURE, locatePrompt, textOf, type WireFormat } from "./turn.js";

const Part = z.object({ text: z.string().optional(), functionResponse: z.unknown().optional() });
const Request = z.object({
  contents: z.array(z.object({ role: z.string().optional(), parts: z.array(Part) })),
  tools: z
    .array(z.object({ functionDeclarations: z.array(z.object({ name: z.string() })).default([]) }))
    .default([]),
  generationConfig: z
    .object({ responseJsonSchema: JsonSchema.optional(), responseSchema: JsonSchema.optional() })
    .optional(),
});

const chunk = (part: object, finishReason?: string): Record<string, unknown> => ({
  candidates: [{ index: 0, content: { role: "model", parts: [part] }, finishReason }],
  usageMetadata: { promptTokenCount: 12000, candidatesTokenCount: 40, totalTokenCount: 12040 },
});

/** Gemini's generateContent. */
export const gemini: WireFormat = (body, url) => {
  const { contents, tools, generationConfig } = Request.parse(body);
  const history = contents
    .filter(({ role }) => role === "user")
    .flatMap(({ parts }) => {
      const attached = parts.findIndex((part) => part.text?.includes("--- Content from referenced files"));
      return attached < 0 ? parts : parts.slice(0, attached);
    })
    .map((part) => ({ text: part.text, isResult: Boolean(part.functionResponse) }));
  return {
    turn: {
      agent: "gemini",
      tools: tools.flatMap((tool) => tool.functionDeclarations).map((tool) => tool.name),
      schema: generationConfig?.responseJsonSchema ?? generationConfig?.responseSchema,
      ...locatePrompt(history),
    },
    async answer(response, blocks) {
      if (!url.includes("stream")) return sendJson(response, 200, chunk({ text: textOf(blocks) }, "STOP"));
      const send = openEvents(response);
      for (const block of blocks) {
        if (block.type === "call") {
          send(chunk({ functionCall: { name: block.name, args: block.args }, thoughtSignature: SIGNATURE }));
        } else if (block.type === "thinking") send(chunk({ text: block.text, thought: true }));
        else await streamLines(block, (text) => send(chunk({ text })));
      }
      send(chunk({ text: "" }, "STOP"));
      response.end();
    },
  };
};
