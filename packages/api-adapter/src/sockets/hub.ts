import { EventEmitter } from "node:events";
import { STATUS_CODES, type IncomingMessage, type Server } from "node:http";
import type { Duplex } from "node:stream";
import { MAX_JSON_BYTES, ProtocolError } from "@ccgram/protocol";
import { createNodeWebSocket } from "@hono/node-ws";
import type { Context, Hono } from "hono";
import type { WebSocket } from "ws";
import type { Caller } from "../http/gate.js";
import { createPeer, type Peer } from "./peer.js";

/** Any Hono app, whatever its bindings. */
interface Fetcher {
  fetch(request: Request, env: never): Response | Promise<Response>;
}

/** Every open WebSocket. */
export interface Hub {
  /** Sends an upgrade through `app`, whose route then calls `accept`. */
  upgrade(app: Fetcher, request: IncomingMessage, socket: Duplex, head: Buffer): void;
  accept(c: Context, caller: Caller, serve: (peer: Peer) => void): Promise<Response>;
  closeRevoked(this: void): void;
  close(): Promise<void>;
}

const MAX_SOCKETS_PER_DEVICE = 64;
/** Another process may revoke a device, so a quiet connection is checked this often. */
const ACCESS_CHECK_MS = 1000;
const SHUTDOWN_GRACE_MS = 500;

export function createHub(): Hub {
  const peers = new Set<Peer>();
  const apps = new WeakMap<IncomingMessage, Fetcher>();
  let accessCheck: NodeJS.Timeout | undefined;

  async function request(url: URL, init: RequestInit, env: { incoming: IncomingMessage }): Promise<Response> {
    // They prove nothing here, and `Request` throws on them.
    url.username = url.password = "";
    const response = await apps.get(env.incoming)!.fetch(new Request(url, init), env as never);
    if (!response.ok) await sendRefusal(env.incoming.socket, response.clone());
    return response;
  }

  const nodeSockets = createNodeWebSocket({ app: { request } as unknown as Hono });
  const { wss } = nodeSockets;
  wss.options.maxPayload = MAX_JSON_BYTES;
  // The library wants a server of its own, but one hub serves several and shares a host's.
  const upgrades = new EventEmitter();
  nodeSockets.injectWebSocket(upgrades as Server);

  function closeRevoked(): void {
    for (const peer of peers) peer.checkAccess();
  }

  function admit(socket: WebSocket, caller: Caller): Peer {
    const peer = createPeer(socket, caller);
    if (peers.size === 0) accessCheck = setInterval(closeRevoked, ACCESS_CHECK_MS);
    peers.add(peer);
    peer.onEnd(() => {
      peers.delete(peer);
      if (peers.size === 0) clearInterval(accessCheck);
    });
    return peer;
  }

  return {
    upgrade(app, incoming, socket, head) {
      apps.set(incoming, app);
      upgrades.emit("upgrade", incoming, socket, head);
    },
    accept(c, caller, serve) {
      if (!apps.has((c.env as { incoming?: IncomingMessage } | undefined)?.incoming as IncomingMessage)) {
        throw new ProtocolError("invalid_request", "This route is a WebSocket.");
      }
      if ([...peers].filter((peer) => peer.caller.id === caller.id).length >= MAX_SOCKETS_PER_DEVICE) {
        const message = `A device may have at most ${MAX_SOCKETS_PER_DEVICE} WebSockets open.`;
        throw new ProtocolError("rate_limited", message, { retryAfterMs: 1000 });
      }
      return nodeSockets.upgradeWebSocket(c, { onOpen: (_, { raw }) => serve(admit(raw!, caller)) });
    },
    closeRevoked,
    async close() {
      for (const peer of peers) peer.close("server_shutdown");
      const grace = setTimeout(() => wss.clients.forEach((socket) => socket.terminate()), SHUTDOWN_GRACE_MS);
      await new Promise((resolve) => wss.close(resolve));
      clearTimeout(grace);
    },
  };
}

/** The library would send the status alone, but a refused upgrade has an error body like any other request. */
async function sendRefusal(socket: Duplex, response: Response): Promise<void> {
  const body = await response.text();
  const lines = [
    `HTTP/1.1 ${response.status} ${STATUS_CODES[response.status]}`,
    ...[...response.headers].map(([name, value]) => `${name}: ${value}`),
    `content-length: ${Buffer.byteLength(body)}`,
    "connection: close",
  ];
  await new Promise<void>((resolve) => socket.end(`${lines.join("\r\n")}\r\n\r\n${body}`, resolve));
  socket.destroy();
}
