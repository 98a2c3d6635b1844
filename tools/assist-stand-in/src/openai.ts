import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import * as z from "zod";

export type Route = "transcription" | "speech" | "chat";
/** `text` is what was heard, or the model's answer. A client retries 429 and 5xx, so queue those twice. */
export type Reply = { text: string } | { status: number; message?: string; param?: string } | "hang";

export interface AssistStandIn {
  /** Ends in `/v1`. */
  readonly baseUrl: string;
  readonly apiKey: string;
  /** Every valid request. */
  readonly requests: { route: Route; body: Record<string, unknown> }[];
  /** Queues replies. With none queued, speech succeeds and the other routes fail. */
  next(route: Route, ...replies: Reply[]): void;
  close(): Promise<void>;
}

const ROUTES: Record<string, Route> = {
  "POST /v1/audio/transcriptions": "transcription",
  "POST /v1/audio/speech": "speech",
  "POST /v1/chat/completions": "chat",
};

const model = z.string().min(1);
const BODIES = {
  transcription: z.strictObject({
    model,
    language: z.string().length(2).optional(),
    file: z
      .file()
      .min(1)
      .max(25 * 1024 * 1024)
      .refine(({ name }) => /\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|wav|webm)$/.test(name), "Invalid file format.")
      .transform(({ name, size }) => ({ name, size })),
  }),
  speech: z.strictObject({
    model,
    input: z.string().min(1).max(4096),
    voice: z.enum("alloy ash ballad coral echo fable onyx nova sage shimmer verse marin cedar".split(" ")),
    response_format: z.literal("opus"),
  }),
  chat: z.strictObject({
    model,
    messages: z
      .array(z.strictObject({ role: z.enum(["system", "user", "assistant"]), content: z.string() }))
      .min(1),
    temperature: z.number().min(0).max(2).optional(),
  }),
};

function failure(status: number, message = "The request failed.", param: string | null = null): Response {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return Response.json(
    { error: { message, type, param, code: null } },
    { status, headers: { "retry-after-ms": "1" } },
  );
}

function success(route: Route, body: Record<string, unknown>, text: string): Response {
  if (route === "transcription") return Response.json({ text });
  // Not playable: the mark of an Ogg file, then the text, so that a test can tell what was spoken.
  if (route === "speech") return new Response(`OggS${text}`, { headers: { "content-type": "audio/ogg" } });
  const choices = [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: text } }];
  return Response.json({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 0,
    model: body.model,
    choices,
  });
}

/** The three routes of OpenAI's API that ccgram calls. Anything that they do not define is refused. */
export async function startAssistStandIn(): Promise<AssistStandIn> {
  const apiKey = "sk-stand-in-0123456789";
  const requests: AssistStandIn["requests"] = [];
  const queued: Record<Route, Reply[]> = { transcription: [], speech: [], chat: [] };

  async function answer(request: IncomingMessage): Promise<Response | "hang"> {
    const { authorization = "", "content-type": type = "" } = request.headers;
    const content = new Response(await buffer(request), { headers: { "content-type": type } });
    const route = ROUTES[`${request.method} ${request.url}`];
    if (route === undefined) return failure(404, "Invalid URL.");
    if (authorization !== `Bearer ${apiKey}`)
      return failure(401, `Incorrect API key provided: ${authorization.slice(7)}.`);
    const sent: unknown =
      route === "transcription" ? Object.fromEntries(await content.formData()) : await content.json();
    const { data: body, error } = BODIES[route].safeParse(sent);
    if (body === undefined) return failure(400, z.prettifyError(error));
    requests.push({ route, body });
    const reply =
      queued[route].shift() ??
      ("input" in body ? { text: body.input } : { status: 400, message: "No reply is queued." });
    if (reply === "hang") return reply;
    return "text" in reply
      ? success(route, body, reply.text)
      : failure(reply.status, reply.message, reply.param);
  }

  const server = createServer((request, response) => {
    void answer(request)
      .catch(() => failure(400, "The body could not be read."))
      .then(async (result) => {
        if (result !== "hang")
          response.writeHead(result.status, Object.fromEntries(result.headers)).end(await result.text());
      });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    apiKey,
    requests,
    next: (route, ...replies) => void queued[route].push(...replies),
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
