import type { EventEmitter } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import type { Hono } from "hono";
import type { Devices } from "./devices.js";
import type { ApiOptions } from "./options.js";
import { createService } from "./service.js";

export interface Api {
  /** Answers everything under `/v1`, and nothing else. Mount it with `host.route(prefix, api.app)`. */
  readonly app: Hono;
  readonly devices: Devices;
  /** Takes the API's WebSocket upgrades from `server` through `host`, and leaves other upgrades to its other listeners. */
  injectWebSocket(
    server: EventEmitter,
    host: { fetch(request: Request, env: never): Response | Promise<Response> },
  ): void;
  close(): Promise<void>;
}

const WEBSOCKET_PATH = /^[^?]*\/v1\/(stream|sessions\/[^/?]+\/attach)(\?|$)/;

/** `ccgram/1` for a host that has its own Hono app and server. `serveApi` brings its own. */
export function createApi(options: ApiOptions): Api {
  const { router, hub, devices, close } = createService(options, () => false);
  return {
    app: router.app,
    devices,
    injectWebSocket(server, host) {
      server.on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
        const unclaimed = server.listenerCount("upgrade") === 1;
        if (unclaimed || WEBSOCKET_PATH.test(request.url ?? "")) hub.upgrade(host, request, socket, head);
      });
    },
    close,
  };
}
