import { once } from "node:events";
import { createServer, IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import type { ErrorInfo } from "@ccgram/protocol";
import { codeOf, reasonOf } from "@ccgram/session-core/ports";
import { pairingLink, withDevices } from "../devices.js";
import type { ServeOptions } from "../options.js";
import { listenLocally } from "./local-socket.js";
import type { Site } from "./site.js";

export interface ApiServer {
  readonly socketPath: string;
  /** One for each distinct address of `listen`, with the port that it got. */
  readonly urls: readonly string[];
  /** A single-use link to the first loopback address, good for 15 minutes. Null if there is none. */
  pairingLink(): Promise<string | null>;
  close(): Promise<void>;
}

/** Printed at start-up, when the reader may be looking elsewhere. */
const LINK_LIFETIME_MS = 15 * 60_000;
const SHUTDOWN_GRACE_MS = 2000;

/** Node takes every `Upgrade` out of HTTP, also the offer of HTTP/2 that Java and `curl --http2` put on plain requests. */
class WebSocketOrPlain extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

async function listenOn(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const reason = codeOf(cause) === "EADDRINUSE" ? "the port is in use" : reasonOf(cause);
    throw new Error(`Cannot listen on ${host}:${port}: ${reason}.`, { cause });
  }
  const name = WILDCARDS.includes(host) ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}

function refuse(response: ServerResponse, cause: unknown): void {
  const error: ErrorInfo = { code: "backend_unavailable", message: reasonOf(cause), details: {} };
  response.writeHead(503, { "Content-Type": "application/json" }).end(JSON.stringify({ error }));
}

const WILDCARDS = ["0.0.0.0", "::"];

/** Drops an address that another one covers, since binding both would fail. */
function distinct(addresses: NonNullable<ServeOptions["listen"]>): { host: string; port: number }[] {
  const open = new Map(
    addresses.filter(({ host }) => WILDCARDS.includes(host)).map(({ host, port }) => [port, host]),
  );
  const merged = addresses.map(({ host, port }) => ({
    host: open.get(port) ?? (host === "localhost" ? "127.0.0.1" : host),
    port,
  }));
  return [...new Map(merged.map((address) => [`${address.host} ${address.port}`, address])).values()];
}

/** Listens at once, with `node:http` alone. The routes and their libraries load on the first request. */
export async function serveApi(options: ServeOptions): Promise<ApiServer> {
  const servers: Server[] = [];
  const urls: string[] = [];
  const ownerRoutes = { urls: () => urls, ...options.ownerRoutes };
  const ownerRequests = new WeakSet<IncomingMessage>();
  const answering = new Set<Promise<unknown>>();
  let site: Promise<Site> | undefined;
  let closing: Promise<void> | undefined;

  function addServer(forOwner: boolean): Server {
    async function dispatch(
      request: IncomingMessage,
      use: (site: Site) => unknown,
      response?: ServerResponse,
    ): Promise<void> {
      if (closing) return void request.socket.destroy();
      if (forOwner) ownerRequests.add(request);
      site ??= import("./site.js").then(({ createSite }) =>
        createSite({ ...options, ownerRoutes }, (one) => ownerRequests.has(one)),
      );
      const loading = site;
      try {
        await use(
          await loading.catch((error: unknown) => {
            if (site === loading) site = undefined;
            throw error;
          }),
        );
      } catch (err) {
        options.logger?.error({ err }, "The API cannot answer");
        // The reason can name a file, such as a damaged database, so it is for the owner alone.
        if (forOwner && response && !response.headersSent) refuse(response, err);
        else request.socket.destroy();
      }
    }
    const server = createServer({ IncomingMessage: WebSocketOrPlain }, (request, response) => {
      const answer = dispatch(request, (loaded) => loaded.request(request, response), response);
      answering.add(answer);
      void answer.then(() => answering.delete(answer));
    });
    server.on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      // Node leaves an upgraded socket with no error listener, and a reset would end the process.
      socket.on("error", () => socket.destroy());
      void dispatch(request, (loaded) => loaded.upgrade(request, socket, head));
    });
    servers.push(server);
    return server;
  }

  async function shutDown(): Promise<void> {
    const closed = servers.map((server) => new Promise((resolve) => server.close(resolve)));
    let grace: NodeJS.Timeout | undefined;
    await Promise.race([
      Promise.all(answering),
      new Promise((resolve) => (grace = setTimeout(resolve, SHUTDOWN_GRACE_MS))),
    ]);
    clearTimeout(grace);
    await (await site?.catch(() => undefined))?.close();
    for (const server of servers) server.closeAllConnections();
    await Promise.all(closed);
  }

  function linkTo(origin: string): string {
    return withDevices(options.directory, (devices) =>
      pairingLink(origin, devices.createCode({ origin, lifetimeMs: LINK_LIFETIME_MS })),
    );
  }

  const close = (): Promise<void> => (closing ??= shutDown());
  try {
    const socketPath = await listenLocally(addServer(true), options.directory);
    for (const { host, port } of distinct(options.listen ?? []))
      urls.push(await listenOn(addServer(false), host, port));
    // The link is plain HTTP, so it must not leave this machine.
    const origin = urls.find((url) => url.startsWith("http://127.0.0.1:"));
    return {
      socketPath,
      urls,
      pairingLink: async () => (origin === undefined ? null : linkTo(origin)),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
