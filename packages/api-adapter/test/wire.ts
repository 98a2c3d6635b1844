// A client that knows only the wire format, and checks everything that it receives against the schemas.
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { ENDPOINTS, ErrorBody, ROUTES, ServerFrame, type Route, type RouteName } from "@ccgram/protocol";
import { expect } from "vitest";
import { WebSocket } from "ws";
import type * as z from "zod";

/** Parsing drops what a schema does not declare, so equality also rules out stray fields. */
function conforming<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.parse(value);
  expect(value).toEqual(parsed);
  return parsed;
}

export function checkResponse(method: string, url: string, status: number, text: string) {
  if (status >= 400) return void conforming(ErrorBody, JSON.parse(text));
  const { pathname } = new URL(url);
  const name = Object.entries(ENDPOINTS).find(
    ([, [verb, path]]) => verb === method && new RegExp(`${path.replace(":id", "[^/]+")}$`).test(pathname),
  )?.[0];
  if (!name) return;
  const route: Route = ROUTES[name as RouteName];
  expect(status).toBe(route.status);
  if (route.response !== "bytes" && route.response) conforming(route.response, JSON.parse(text));
}

interface Sending {
  json?: unknown;
  body?: string | Buffer;
  headers?: Record<string, string>;
}

export function wire(url: string, token?: string) {
  const bearer: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};

  async function send(line: string, { json, body, headers }: Sending = {}) {
    const [method, path] = line.split(" ") as [string, string];
    const { hostname, port, pathname } = new URL(url);
    const type = json === undefined ? {} : { "Content-Type": "application/json" };
    const outgoing = httpRequest({
      hostname,
      port,
      method,
      agent: false,
      path: pathname.replace(/\/$/, "") + path,
      // Each request has a connection of its own, which the server must not close under a refused body.
      headers: { Connection: "keep-alive", ...bearer, ...type, ...headers },
    });
    outgoing.on("socket", (connection) => connection.on("error", () => {}));
    outgoing.end(json === undefined ? body : JSON.stringify(json));
    const [response] = (await once(outgoing, "response")) as [IncomingMessage];
    // The server may close after refusing a body that is still on its way.
    outgoing.on("error", () => {});
    const bytes = await buffer(response);
    const [status, text] = [response.statusCode!, bytes.toString()];
    checkResponse(method, url + path, status, text);
    const isJson = response.headers["x-ccgram-epoch"] !== undefined;
    const value = isJson ? JSON.parse(text) : undefined;
    return {
      status,
      headers: response.headers,
      bytes,
      text,
      json: value,
      brief: `${status} ${value?.error?.code}`,
    };
  }

  async function socket<Frame = ServerFrame>(
    path = "/v1/stream",
    options: { schema?: z.ZodType<Frame>; autoPong?: boolean; headers?: Record<string, string> } = {},
  ) {
    const { schema = ServerFrame as z.ZodType<Frame>, autoPong = true, headers } = options;
    const ws = new WebSocket(url.replace("http", "ws") + path, {
      autoPong,
      headers: { ...bearer, ...headers },
    });
    const frames: Frame[] = [];
    ws.on("message", (data: Buffer) => frames.push(conforming(schema, JSON.parse(data.toString()))));
    const closed = new Promise<string>((resolve) =>
      ws.on("close", (code, reason) => resolve(`${code} ${reason.toString()}`.trim())),
    );
    await once(ws, "open");
    ws.on("error", () => {});
    return {
      ws,
      frames,
      closed,
      say: (type: string, data: unknown) => ws.send(JSON.stringify({ type, data })),
      /** Resolves once the server has handled every earlier frame, and its earlier frames have arrived. */
      async roundTrip() {
        ws.ping();
        await once(ws, "pong");
      },
    };
  }

  async function stream(resume?: { epoch: string; seq: number }, options?: { autoPong: boolean }) {
    const opened = await socket("/v1/stream", options);
    opened.say("hello", { protocol: "ccgram/1", resume });
    await opened.roundTrip();
    const [welcome] = opened.frames;
    if (welcome?.type !== "welcome") throw new Error("The first frame is not a welcome.");
    return { ...opened, welcome: welcome.data };
  }

  return { send, socket, stream };
}
