import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { ENDPOINTS } from "@ccgram/protocol";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { consoleFiles } from "../console.js";
import type { ServeOptions } from "../options.js";
import { createService } from "../service.js";

export interface Site {
  request(request: IncomingMessage, response: ServerResponse): Promise<void>;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): Promise<void>;
}

/** The API, the console and the health check as one app. */
export function createSite(options: ServeOptions, isOwner: (request: IncomingMessage) => boolean): Site {
  const { router, hub, close } = createService(options, isOwner);
  const app = new Hono();
  // These can be hundreds of kilobytes, and are often read over a phone's network.
  for (const name of ["sessions", "history", "search", "patch"] as const)
    app.get(ENDPOINTS[name][1], compress());
  app.route("/", router.app);
  // A tunnel's probe may use any Host, and learns nothing here.
  app.get("/healthz", (c) => c.text("ok", 200, { "Cache-Control": "no-store" }));
  app.use(router.guarded(async () => undefined));
  const { webRoot, signIn, logger } = options;
  if (webRoot && existsSync(webRoot)) app.route("/", consoleFiles(webRoot, signIn !== undefined));
  else if (webRoot)
    logger?.warn({ webRoot }, "The web console has not been built, so only the API is served");
  app.all("*", router.guarded(router.notFound));
  return {
    request: getRequestListener(app.fetch, { overrideGlobalObjects: false }),
    upgrade: (request, socket, head) => hub.upgrade(app, request, socket, head),
    close,
  };
}
