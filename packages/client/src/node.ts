import { request, type IncomingMessage } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { WebSocket } from "ws";
import { createClient, type Client } from "./client.js";
import type { FetchAnswer, FetchInit } from "./transport.js";

/** The daemon's local socket, where its owner needs no token, or a server's address. */
export type NodeClientOptions = { socketPath: string } | { url: string; token?: string };

/** A client for Node. Its WebSockets carry the token in a header, which every `ccgram/1` server accepts. */
export function createNodeClient(options: NodeClientOptions): Client {
  if ("url" in options) {
    return createClient({ ...options, openSocket: (url, headers) => new WebSocket(url, { headers }) });
  }
  const { socketPath } = options;
  return createClient({
    url: "http://localhost",
    fetch: (url, init) => fetchOverSocket(socketPath, url, init),
    openSocket: (url) => new WebSocket(url, { createConnection: () => connect(socketPath) }),
  });
}

async function fetchOverSocket(socketPath: string, url: string, init: FetchInit): Promise<FetchAnswer> {
  const { body, ...options } = init;
  const bytes = body instanceof Blob ? Buffer.from(await body.arrayBuffer()) : body;
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { ...options, socketPath, agent: false }, resolve)
      .on("error", reject)
      .end(bytes);
  });
  const content = await buffer(answer);
  const status = answer.statusCode ?? 0;
  // Not a `Response`: loading that class would be a quarter of a short command's time.
  return {
    status,
    ok: status >= 200 && status < 300,
    json: async () => JSON.parse(content.toString()) as unknown,
    blob: async () => new Blob([content], { type: answer.headers["content-type"] }),
  };
}
