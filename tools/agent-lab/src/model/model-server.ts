// The scripted model. Usage: node model-server <folder> <project> <port>
// It reads <folder>/plays, appends to <folder>/requests.jsonl, and exits when its input closes.
import { appendFileSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { anthropic } from "./anthropic.js";
import { gemini } from "./gemini.js";
import { responses } from "./responses.js";
import { replyTo } from "./script.js";
import { toolkitFor } from "./toolkits.js";
import { sendJson } from "./sending.js";
import type { WireFormat } from "./turn.js";

const [folder = ".", project = ".", port] = process.argv.slice(2);

const ROUTES: [RegExp, WireFormat][] = [
  [/\/messages/, anthropic],
  [/\/responses/, responses],
  [/generateContent/i, gemini],
];

const readPlay = (name: string): string => readFileSync(path.join(folder, "plays", name), "utf8");

async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const url = request.url ?? "";
  const raw = await text(request);
  if (/count_?tokens/i.test(url)) return sendJson(response, 200, { input_tokens: 1200, totalTokens: 1200 });
  const format = ROUTES.find(([pattern]) => request.method === "POST" && pattern.test(url))?.[1];
  if (!format) return sendJson(response, 404, { error: { message: "Not scripted" } });

  const exchange = format(JSON.parse(raw), url);
  const { turn } = exchange;
  // Requests with no tools, or with a schema, are the agent's own: titles, routing, summaries.
  if (turn.tools.length > 0 && !turn.schema) {
    const { agent, prompt, results } = turn;
    appendFileSync(path.join(folder, "requests.jsonl"), `${JSON.stringify({ agent, prompt, results })}\n`);
  }
  const reply = replyTo(turn, toolkitFor(turn, { project, raw }), readPlay);
  if (reply.type === "blocks") return exchange.answer(response, reply.blocks);
  sendJson(response, reply.status, {
    type: "error",
    error: {
      type: reply.status < 500 ? "invalid_request_error" : "api_error",
      code: format === gemini ? reply.status : "scripted",
      message: "Scripted failure",
    },
  });
}

createServer((request, response) => {
  handle(request, response).catch((error: unknown) => {
    if (response.headersSent) response.end();
    else sendJson(response, 400, { error: { message: `Model server: ${String(error)}` } });
  });
}).listen(Number(port), "127.0.0.1", () => console.log("ready"));

process.stdin.on("end", () => process.exit(0)).resume();
