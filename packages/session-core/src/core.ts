import { MAIN_PANE, ProtocolError } from "@ccgram/protocol";
import { describeAgent, listPastConversations } from "./agents.js";
import { readHistory, searchHistory } from "./conversations.js";
import { asProtocolError } from "./failures.js";
import { findAgent } from "./find-provider.js";
import type { SessionCoreOptions } from "./options.js";
import { startRuntime } from "./runtime.js";
import type { Sessions } from "./sessions.js";
import { attachViewer, captureTerminal } from "./terminals.js";
import { foldKey } from "./tracking/memory.js";
import type { Tracker } from "./tracking/tracker.js";

const FEED_PAGE_ITEMS = 200;
const AT_DESK_MS = 60_000;

export interface SessionDiagnostics {
  sessionId: string;
  title: string;
  provider: string;
  /** The window id as the original ccgram and the multiplexer's user know it. */
  windowId: string | null;
  transcript: { path: string; exists: boolean } | null;
  /** Whether a hook of this agent has been heard. */
  hooked: boolean;
  problem: string | null;
}

export interface SessionCore extends Sessions {
  /** Native details that adapters never need, for the owner's own health checks. */
  diagnostics(): Promise<SessionDiagnostics[]>;
  /** Waits for actions and subscribers that are at work, then stops the multiplexer. Agents keep running. */
  close(): Promise<void>;
}

function diagnose({ id, session, terminal, follower, row, problem }: Tracker): SessionDiagnostics {
  const { segment } = follower;
  return {
    sessionId: id,
    title: session.title,
    provider: session.provider,
    windowId: terminal.target?.legacyId ?? null,
    transcript:
      segment?.end === null ? { path: segment.conversation.path, exists: segment.mark !== null } : null,
    hooked: Boolean(row.memory.agent?.hooked),
    problem: problem ?? session.warning,
  };
}

/** Starts following the multiplexer's sessions. Rejects if another core has this folder or this server. */
export async function createSessionCore(options: SessionCoreOptions): Promise<SessionCore> {
  const runtime = await startRuntime(options);
  const { services, discovery, executor, launcher, feed, workspace, ready } = runtime;
  const { multiplexer, providers } = services;

  const known = (sessionId: string): Promise<Tracker> => ready.then(() => discovery.require(sessionId));
  const live = (sessionId: string): Promise<Tracker> => ready.then(() => discovery.requireLive(sessionId));
  const listed = (): Promise<Tracker[]> =>
    ready.then(() => discovery.live().filter((tracker) => tracker.listed));

  return {
    workspace: workspace.workspace,
    async host() {
      const [agents] = await Promise.all([
        Promise.all(providers.map((provider) => describeAgent(provider, multiplexer))),
        ready,
      ]);
      const backend = {
        name: multiplexer.name,
        problem: discovery.problem,
        capabilities: multiplexer.capabilities,
      };
      return { name: services.hostName, home: options.home, backend, agents };
    },
    async list({ refresh = false } = {}) {
      if (refresh) await discovery.refresh();
      if (refresh && !discovery.reachable)
        throw new ProtocolError("backend_unavailable", discovery.problem ?? "The backend cannot be reached.");
      return (await listed()).map(({ session }) => session);
    },
    get: (sessionId) => ready.then(() => discovery.find(sessionId)?.session ?? null),
    subscribe: (listener) => services.hub.subscribe(listener),
    act: (sessionId, action, actOptions = {}) =>
      ready.then(() => executor.act(sessionId, action, actOptions)),
    receipt: (actionId) => ready.then(() => executor.receipt(actionId)),

    history: async (sessionId, query = {}) => readHistory(await known(sessionId), services, query),
    search: async (sessionId, query) => searchHistory(await known(sessionId), services, query),
    openFeed: async (sessionId, from) => feed.open((await known(sessionId)).id, from),
    readFeed: async (sessionId, cursor, maxItems = FEED_PAGE_ITEMS) =>
      feed.read((await known(sessionId)).id, cursor, maxItems),
    backlog: async (sessionId, cursor) => feed.backlog((await known(sessionId)).id, cursor),

    terminal: async (sessionId, pane = MAIN_PANE) =>
      captureTerminal(await live(sessionId), pane, multiplexer),
    attach: async (sessionId, pane, listener) =>
      attachViewer(await live(sessionId), pane, listener, multiplexer),
    async commands(sessionId) {
      const { provider, cwd } = (await known(sessionId)).session;
      return findAgent(providers, provider)?.commands(cwd) ?? [];
    },
    async isAtDesk(sessionId) {
      const { row } = await known(sessionId);
      const lastMs = row.gone ? null : await multiplexer.lastDeskInputMs?.(row.memory.key).catch(() => null);
      return typeof lastMs === "number" && Date.now() - lastMs < AT_DESK_MS;
    },

    create: (start) => ready.then(() => launcher.create(start)),
    relaunch: (sessionId, relaunch) => ready.then(() => launcher.relaunch(sessionId, relaunch)),
    async keepShell(sessionId) {
      const tracker = await live(sessionId);
      await tracker.update(({ memory }) => {
        if (memory.agent?.leftAtMs !== null) memory.agent = null;
      });
      await tracker.lookAtScreen();
    },
    pastConversations: (query = {}) => listPastConversations(providers, query),
    backendWorkspaces: async () =>
      (await multiplexer.workspaces?.().catch((error: unknown) => Promise.reject(asProtocolError(error)))) ??
      [],
    async findLegacy(windowId) {
      const isWanted = ({ terminal: { target } }: Tracker): boolean =>
        target !== null && foldKey(target.legacyId) === foldKey(windowId);
      return (await listed()).find(isWanted)?.session ?? null;
    },
    diagnostics: async () =>
      Promise.all((await listed()).map((tracker) => tracker.look().then(() => diagnose(tracker)))),
    close: () => runtime.close(),
  };
}
