import { now } from "@ccgram/agent-lab";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import * as z from "zod";
import { BOT_METHODS } from "../bot-api/bot.js";
import { MEDIA_METHODS } from "../bot-api/media.js";
import { MESSAGE_METHODS } from "../bot-api/messages.js";
import { Upload, type Parameters } from "../bot-api/method.js";
import { TOPIC_METHODS } from "../bot-api/topics.js";
import { Refusal, tooManyRequests } from "../state/refusal.js";
import type { Service } from "../state/service.js";
import type { Fault, Faults } from "./faults.js";

export interface Call {
  /** When the whole request had arrived, on the clock of the lab's `now()`. */
  readonly atMs: number;
  /** A Bot API method, or `download` for a file. */
  readonly method: string;
  readonly parameters: Parameters;
  /** The HTTP status. Undefined while the call waits, and when no answer was sent. */
  status?: number;
  description?: string;
  fault?: Fault["type"] | undefined;
}

interface BotApiServer {
  url: string;
  calls: Call[];
  /** Breaks every open connection, such as a waiting `getUpdates`. */
  disconnect(): void;
  close(): Promise<void>;
}

const METHODS = new Map(
  Object.entries({ ...BOT_METHODS, ...MESSAGE_METHODS, ...MEDIA_METHODS, ...TOPIC_METHODS }),
);
const ROUTE =
  /^\/(?:bot(?<token>[^/]+)\/(?<method>\w+)|file\/bot(?<fileToken>[^/]+)\/\w+\/(?<fileId>\w+)[.\w]*)$/;

async function readParameters(request: IncomingMessage, url: URL): Promise<Parameters> {
  const parameters: Parameters = Object.fromEntries(url.searchParams);
  const body = await buffer(request);
  const type = request.headers["content-type"] ?? "";
  if (body.length === 0) return parameters;
  if (type.includes("json"))
    return { ...parameters, ...z.looseObject({}).parse(JSON.parse(body.toString())) };
  for (const [name, value] of await new Response(body, { headers: { "content-type": type } }).formData()) {
    parameters[name] =
      typeof value === "string" ? value : new Upload(value.name, Buffer.from(await value.arrayBuffer()));
  }
  // Telegraf repeats the method's name in every upload.
  delete parameters.method;
  return parameters;
}

function respond(response: ServerResponse, result: unknown): void {
  if (Buffer.isBuffer(result)) return void response.end(result);
  const body =
    result instanceof Refusal
      ? { ok: false, error_code: result.code, description: result.message, parameters: result.parameters }
      : { ok: true, result: result ?? true };
  response.statusCode = body.error_code ?? 200;
  response.setHeader("content-type", "application/json").end(JSON.stringify(body));
}

export async function startServer(service: Service, faults: Faults, token: string): Promise<BotApiServer> {
  const calls: Call[] = [];

  function perform(route: Record<string, string | undefined>, raw: Parameters, hangUp: AbortSignal): unknown {
    if ((route.token ?? route.fileToken ?? token) !== token) throw new Refusal(401, "Unauthorized");
    const found = service.files.get(route.fileId ?? "")?.bytes ?? METHODS.get(route.method ?? "");
    if (!found) throw new Refusal(404, "Not Found");
    return Buffer.isBuffer(found) ? found : found({ service, raw, hangUp });
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once("close", () => hangUp.abort());
    const url = new URL(request.url ?? "/", "http://127.0.0.1");
    const route = ROUTE.exec(decodeURIComponent(url.pathname))?.groups ?? {};
    const parameters = await readParameters(request, url);
    const method = route.method ?? (route.fileId ? "download" : "unknown");
    const fault = faults.take(method, parameters);
    const call: Call = { atMs: now(), method, parameters, fault: fault?.type };
    calls.push(call);

    if (fault?.type === "hang") return;
    if (fault?.type === "reset") return void request.socket.resetAndDestroy();
    if (fault?.type === "page") {
      call.status = fault.status;
      return void response
        .writeHead(fault.status, { "content-type": "text/html" })
        .end("<html>Try again later</html>");
    }

    let result: unknown;
    try {
      if (fault?.type === "throttle") throw tooManyRequests(fault.retryAfterSeconds);
      if (fault?.type === "error") throw new Refusal(fault.code, fault.description);
      result = await perform(route, parameters, hangUp.signal);
    } catch (error) {
      result = error instanceof Refusal ? error : new Refusal(500, `The emulator failed: ${String(error)}`);
    }
    if (fault?.type === "late") await fault.until;
    if (fault?.type === "unanswered" && !fault.hang) request.socket.destroy();
    if (fault?.type === "unanswered" || hangUp.signal.aborted) return;
    if (result instanceof Refusal) call.description = result.message;
    respond(response, result);
    call.status = response.statusCode;
  }

  // Closing an idle connection would race with the bot's next call, and look like a fault that no test asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    handle(request, response).catch((error: unknown) =>
      respond(response, new Refusal(400, `Bad Request: ${String(error)}`)),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    disconnect: () => server.closeAllConnections(),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
