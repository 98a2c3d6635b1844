import type { Environment, Logger } from "@ccgram/session-core/ports";
import { connect, type Connection } from "./control/connection.js";
import {
  newName,
  OWN_PREFIX,
  ownOptions,
  PARKING_WINDOW,
  removeLeftovers,
  removeWithoutConnection,
} from "./own-sessions.js";
import { socketPath, type ServerIdentity } from "./server.js";

const RETRY_MS = { first: 50, longest: 5000 };

/** A connection to one known server. */
export interface Client extends Connection {
  server: ServerIdentity;
  parkingWindow: string;
}

interface Link {
  /** The current client. Connects first if there is none, and rejects if that fails. */
  client(): Promise<Client>;
  close(): Promise<void>;
}

interface LinkOptions {
  env: Environment;
  logger: Logger;
  onConnect(client: Client): Promise<void>;
  onDisconnect(): void;
  onNotification(name: string, rest: string): void;
}

/** Keeps one control connection to whichever server holds the socket. */
export function createLink(options: LinkOptions): Link {
  const { env, logger } = options;
  let current: Promise<Client> | undefined;
  let retry: NodeJS.Timeout | undefined;
  let retryMs = RETRY_MS.first;
  let closed = false;

  function retryLater(): void {
    current = undefined;
    clearTimeout(retry);
    if (closed) return;
    retry = setTimeout(() => void client().catch(() => {}), retryMs);
    retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
  }

  // The client parks in a session of its own. In the user's it would count as a person, and be thrown out
  // by `attach -d`.
  async function open(): Promise<Client> {
    const session = newName(OWN_PREFIX);
    let ready = false;
    const socket = await socketPath(env);
    const connection = await connect({
      env,
      attach: ["new-session", "-E", "-f", "no-output", "-s", session, "-n", PARKING_WINDOW, "cat", "-"],
      onNotification: (name, rest) => options.onNotification(name, rest),
      onClose() {
        if (!ready || closed) return;
        logger.warn({}, "lost the connection to tmux");
        retryLater();
        options.onDisconnect();
      },
    });
    async function close(): Promise<void> {
      await connection.close();
      await removeWithoutConnection(env, socket, session);
    }
    try {
      const target = `=${session}:`;
      const [identity = ""] = await connection.run(
        ["display-message", "-p", "-t", target, "#{pid} #{start_time} #{window_id}"],
        ...ownOptions(session),
      );
      const [pid, started, parkingWindow = ""] = identity.split(" ");
      const server = { pid: Number(pid), startedSeconds: Number(started) };
      const opened = { ...connection, close, server, parkingWindow };
      await removeLeftovers(connection);
      await options.onConnect(opened);
      ready = true;
      retryMs = RETRY_MS.first;
      logger.debug({ pid: server.pid }, "connected to tmux");
      return opened;
    } catch (error) {
      await close();
      throw error;
    }
  }

  function client(): Promise<Client> {
    if (closed) return Promise.reject(new Error("The tmux backend is stopped."));
    return (current ??= open().catch((error: unknown) => {
      retryLater();
      throw error;
    }));
  }

  return {
    client,
    async close() {
      closed = true;
      clearTimeout(retry);
      await (await current?.catch(() => undefined))?.close();
    },
  };
}
