import type { IncomingMessage } from "node:http";
import { MAIN_PANE, PROTOCOL } from "@ccgram/protocol";
import { silentLogger } from "@ccgram/session-core/ports";
import { openDevices, type Devices } from "./devices.js";
import { createGate } from "./http/gate.js";
import { createRouter, type Router } from "./http/router.js";
import type { ServeOptions } from "./options.js";
import { deviceRoutes } from "./routes/devices.js";
import { fileRoutes } from "./routes/files.js";
import { sessionRoutes } from "./routes/sessions.js";
import { serveAttach } from "./sockets/attach.js";
import { createEventLog } from "./sockets/event-log.js";
import { createHub, type Hub } from "./sockets/hub.js";
import { serveStream } from "./sockets/stream.js";
import { openUploads } from "./uploads.js";

interface Service {
  router: Router;
  hub: Hub;
  devices: Devices;
  close(this: void): Promise<void>;
}

const CAPABILITIES = [
  "terminal.view",
  "session.create",
  "requests.hook",
  "requests.forms",
  "history.search",
  "session.relaunch",
  "shell.run",
  "stream.ticket",
  "workspace",
];

/** All of `ccgram/1`, whoever listens for it. */
export function createService(
  options: ServeOptions,
  isOwner: (request: IncomingMessage) => boolean,
): Service {
  const { sessions, directory, signIn, logger = silentLogger } = options;
  const devices = openDevices(directory);
  if (options.allowedUsers) devices.keepSignIns(options.allowedUsers);
  const uploads = openUploads(directory);
  const gate = createGate(options, devices, isOwner);
  const log = createEventLog(sessions);
  const hub = createHub();
  const tidied = uploads
    .removeExpired()
    .catch((err: unknown) => logger.warn({ err }, "Cannot remove old uploads"));

  const router = createRouter({
    gate,
    logger,
    position: log.position,
    ownerRoutes: options.ownerRoutes,
    handlers: {
      meta: () => ({
        protocol: PROTOCOL,
        server: options.version,
        minClient: "1.0.0",
        capabilities: signIn ? [...CAPABILITIES, "miniapp"] : CAPABILITIES,
      }),
      ...sessionRoutes(sessions, uploads),
      ...fileRoutes(sessions, uploads),
      ...deviceRoutes({ devices, gate, signIn, onRevoked: hub.closeRevoked }),
      stream: ({ c, caller }) => hub.accept(c, caller, (peer) => serveStream(peer, log, sessions)),
      attach: ({ c, caller, id, query }) =>
        hub.accept(c, caller, (peer) => {
          void serveAttach(
            peer,
            (listener) => sessions.attach(id, query.pane ?? MAIN_PANE, listener),
            logger,
          );
        }),
    },
  });

  return {
    router,
    hub,
    devices,
    async close() {
      log.close();
      await Promise.all([hub.close(), tidied]);
      uploads.close();
      devices.close();
    },
  };
}
