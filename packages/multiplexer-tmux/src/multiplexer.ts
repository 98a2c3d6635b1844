import {
  NotWrittenError,
  type Environment,
  type Logger,
  type Multiplexer,
  type MultiplexerEvent,
  type PaneRef,
  type Target,
  type Viewer,
} from "@ccgram/session-core/ports";
import { createCues } from "./cues.js";
import { writeInput, type PaneAddress } from "./input.js";
import { createLink, type Client } from "./link.js";
import { readRows, toTargets, unescapeName, type Scope } from "./listing.js";
import { peek } from "./peek.js";
import { captureScreen } from "./screen.js";
import {
  hasEnded,
  installationProblem,
  parseKey,
  socketPath,
  startServer,
  windowKey,
  type ServerIdentity,
} from "./server.js";
import { openViewer } from "./viewer.js";
import { closeWindow, createWindow, ensureSession, newSession, renaming, splitPane } from "./windows.js";

export interface TmuxOptions {
  /** All that tmux, and every pane of a server that we start, will get. `TMUX` or `TMUX_TMPDIR` picks the server. */
  env: Environment;
  /** Where agents are adopted and windows are opened. Default: the session that we run in, else `ccgram`. */
  sessionName?: string | undefined;
  logger: Logger;
}

const SERVER_STARTS = 3;
const NO_SERVER = /no server running|error connecting|server exited|connection was lost/;

export function createTmuxMultiplexer({ env, sessionName, logger }: TmuxOptions): Multiplexer {
  // tmux itself stores `.` and `:` in a session's name as `_`.
  const scope: Scope = { session: (sessionName || "ccgram").replace(/[.:]/g, "_"), ownPane: null };
  const viewers = new Map<Viewer, PaneRef>();
  let listener: (event: MultiplexerEvent) => void = () => {};
  let lastServer: ServerIdentity | undefined;
  let startingServer: Promise<void> | undefined;

  function emit(event: MultiplexerEvent): void {
    if (event.type === "changed") for (const [viewer, ref] of viewers) void closeIfOrphaned(viewer, ref);
    listener(event);
  }
  const cues = createCues(emit);
  const link = createLink({
    env,
    logger,
    async onConnect(client) {
      lastServer = client.server;
      const inside = env["TMUX"]?.split(",").at(-2) === String(client.server.pid);
      scope.ownPane = (inside && env["TMUX_PANE"]) || null;
      await cues.follow(client);
      setImmediate(emit, { type: "changed" });
    },
    onDisconnect() {
      cues.reset();
      emit({ type: "changed" });
    },
    onNotification: (name, rest) => cues.notice(name, rest),
  });

  async function read(client: Client, window?: string): Promise<Target[]> {
    const rows = await readRows(client, window);
    if (!sessionName) {
      // Looked up each time, so that the scope survives a rename of the daemon's own session.
      const own = rows.filter((row) => row.pane === scope.ownPane).map((row) => unescapeName(row.session));
      if (own[0] && !own.includes(scope.session)) {
        scope.session = own[0];
        logger.info({ session: scope.session }, "Following the tmux session that ccgram runs in");
      }
    }
    return toTargets(client, rows, scope);
  }

  async function connectOrStartServer(): Promise<Client> {
    // A server that is still exiting, or someone else's that is starting, can spoil a try.
    let failure: unknown;
    for (let tries = 0; ; tries++) {
      try {
        return await link.client();
      } catch (error) {
        const problem = await installationProblem(env);
        if (problem) throw new Error(problem, { cause: error });
        if (tries === SERVER_STARTS || !NO_SERVER.test(String(error))) throw failure ?? error;
      }
      startingServer ??= startServer(env, newSession(scope.session), logger).finally(() => {
        startingServer = undefined;
      });
      failure = await startingServer.catch((error: unknown) => error);
    }
  }

  /** Null if the key belongs to another server than the one that answers. */
  async function locate(key: string): Promise<{ client: Client; window: string } | null> {
    const client = await link.client();
    const window = parseKey(key)?.window;
    return window && windowKey(client.server, window) === key ? { client, window } : null;
  }

  async function address({ target, pane }: PaneRef): Promise<PaneAddress> {
    const found = await locate(target).catch((cause: Error) => {
      throw new NotWrittenError(cause.message, { cause });
    });
    if (!found || !/^%\d+$/.test(pane)) throw new NotWrittenError("The pane is gone.");
    return { ...found, pane };
  }

  async function inspect(key: string): Promise<Target | null> {
    try {
      const found = await locate(key);
      return (found && (await read(found.client, found.window))[0]) ?? null;
    } catch (error) {
      const server = parseKey(key)?.server;
      if (server && (await hasEnded(server, env))) return null;
      throw error;
    }
  }

  /** A viewer's link would keep a window alive after the user has killed its session. */
  async function closeIfOrphaned(viewer: Viewer, ref: PaneRef): Promise<void> {
    const target = await inspect(ref.target).catch(() => null);
    if (!target?.panes.some((pane) => pane.id === ref.pane)) viewer.close();
  }

  return {
    name: "tmux",
    capabilities: {
      colour: true,
      split: true,
      attach: true,
      workspaces: false,
      nativeWorktrees: false,
      outlivesDaemon: true,
    },
    serverId: async () => `tmux:${await socketPath(env)}`,

    async start(onEvent) {
      try {
        const client = await connectOrStartServer();
        if (scope.ownPane) await read(client);
        await ensureSession(client, scope.session);
        listener = onEvent;
      } catch (error) {
        await link.close();
        throw error;
      }
    },

    async stop() {
      listener = () => {};
      for (const viewer of viewers.keys()) viewer.close();
      await link.close();
      cues.reset();
    },

    async list() {
      try {
        return { targets: await read(await link.client()), problem: null };
      } catch (error) {
        if (lastServer && (await hasEnded(lastServer, env))) return { targets: [], problem: null };
        throw error;
      }
    },

    peek: () => peek(env, scope),
    inspect,

    async isGone(key) {
      const server = parseKey(key)?.server;
      if (!server) return false;
      try {
        const found = await locate(key);
        if (found) return (await readRows(found.client, found.window)).length === 0;
        if (lastServer?.pid === server.pid) return true;
      } catch (err) {
        logger.debug({ err }, "tmux gave no listing, so only the end of its server is proof");
      }
      return hasEnded(server, env);
    },

    capture: async (pane, options = {}) => captureScreen(await address(pane), options),
    write: async (pane, input) => writeInput(await address(pane), input),
    split: async (pane, options) => splitPane(await address(pane), options),

    async create(options) {
      const client = await connectOrStartServer();
      const window = await createWindow(client, await ensureSession(client, scope.session), options);
      const [target] = await read(client, window);
      if (!target) throw new Error("The new window closed at once. Does the shell start?");
      return target;
    },

    async close(key, panes) {
      const found = (await inspect(key)) && (await locate(key));
      if (found) await closeWindow(found.client, found.window, panes);
    },

    async rename(key, name) {
      const found = await locate(key);
      if (!found) throw new Error("The window is gone.");
      await found.client.run(renaming(found.window, name));
    },

    async lastDeskInputMs(key) {
      const found = await locate(key);
      if (!found) return null;
      const format = "#{client_control_mode} #{window_id} #{client_activity} #{client_flags}";
      const [body = ""] = await found.client.run(["list-clients", "-F", format]);
      const seconds = body
        .split("\n")
        .filter((line) => line.startsWith(`0 ${found.window} `) && !line.includes("ignore-size"))
        .map((line) => Number(line.split(" ")[2]));
      return seconds.length > 0 ? Math.max(...seconds) * 1000 : null;
    },

    async attach(ref, viewerListener) {
      const viewer: Viewer = await openViewer(await address(ref), await socketPath(env), env, {
        onData: (data) => viewerListener.onData(data),
        onClose() {
          viewers.delete(viewer);
          viewerListener.onClose();
        },
      });
      viewers.set(viewer, ref);
      return viewer;
    },
  };
}
