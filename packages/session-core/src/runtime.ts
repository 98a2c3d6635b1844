import { hostname } from "node:os";
import { createDeliveries } from "./actions/deliveries.js";
import { Executor } from "./actions/executor.js";
import { createLedger } from "./actions/ledger.js";
import { openCoreStore } from "./database.js";
import { EventHub } from "./events/hub.js";
import { claimExclusiveUse } from "./exclusive.js";
import { createJournal } from "./feed/journal.js";
import { FeedReader } from "./feed/reader.js";
import { createHookIntake } from "./hooks/intake.js";
import { installHookScript, spoolFolder } from "./hooks/script.js";
import { Launcher } from "./launching/launcher.js";
import { TwinGuard } from "./launching/twins.js";
import type { SessionCoreOptions } from "./options.js";
import { silentLogger } from "./ports/index.js";
import { systemProcesses } from "./processes/system.js";
import { PathWatch } from "./scheduling/path-watch.js";
import { watchArrivals } from "./tracking/arrivals.js";
import { Discovery } from "./tracking/discovery.js";
import { isClaimed, rivalScreens } from "./tracking/rivals.js";
import { createSessionRows } from "./tracking/rows.js";
import type { Services } from "./tracking/services.js";
import { workspaceLoader, type WorkspaceLoader } from "./workspace-loader.js";

const DEFAULT_SWEEP_MS = 30_000;

interface Runtime {
  services: Services;
  discovery: Discovery;
  executor: Executor;
  launcher: Launcher;
  feed: FeedReader;
  workspace: WorkspaceLoader;
  /** Resolves once the sessions that exist at start-up have been looked at. */
  ready: Promise<void>;
  close(): Promise<void>;
}

/** Builds the core's parts and sets them going. */
export async function startRuntime(options: SessionCoreOptions): Promise<Runtime> {
  const undo: (() => unknown)[] = [
    await claimExclusiveUse(options.directory, options.home, options.multiplexer),
  ];
  const close = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    return { ...(await assemble(options, (step) => undo.push(step))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function assemble(
  options: SessionCoreOptions,
  onClose: (step: () => unknown) => void,
): Promise<Omit<Runtime, "close">> {
  const { directory, home, env = {}, multiplexer, providers, logger = silentLogger } = options;
  const store = openCoreStore(directory);
  onClose(() => store.$client.close());
  await installHookScript(directory, options.paneVariables ?? multiplexer.paneVariables ?? []);

  const hub = new EventHub(logger);
  const workspace = workspaceLoader({
    ...options.workspace,
    home,
    env,
    logger,
    stateDirectory: directory,
    folderOf: (sessionId) => discovery.require(sessionId).row.memory.cwd,
  });
  let closing = false;
  const services: Services = {
    multiplexer,
    providers,
    hub,
    logger,
    journal: createJournal(store),
    deliveries: createDeliveries(store, hub),
    rows: createSessionRows(store),
    hostName: hostname(),
    processes: systemProcesses(),
    isPinned: (paneKey) => discovery.live().some(({ row }) => row.memory.pane === paneKey),
    isClaimed: (id, asker) => isClaimed(discovery.live(), id, asker),
    rivalScreens: (provider, asker) => rivalScreens(services, provider, asker),
    missedConversations: (agent) => hooks.missedConversations(agent),
    onTurn: workspace.onTurn,
  };
  const discovery: Discovery = new Discovery(services, (target) => launcher.claim(target));
  const twins = new TwinGuard(discovery);
  const launcher: Launcher = new Launcher(store, services, discovery, twins, workspace.load);
  const hooks = createHookIntake({
    folder: spoolFolder(directory),
    providers,
    multiplexer,
    discovery,
    logger,
  });
  const executor = new Executor(createLedger(store), services, discovery, twins, hooks.drain);

  let started = false;
  await multiplexer.start((event) => {
    if (!started || closing) return;
    const trackers = event.type === "activity" ? discovery.inTarget(event.target) : [];
    for (const tracker of trackers) tracker.stir();
    if (trackers.length === 0) void discovery.refresh();
  });
  started = true;
  onClose(() => multiplexer.stop());

  const ready = discovery.refresh().then(hooks.drain);
  const watches = [
    new PathWatch(spoolFolder(directory), () => void ready.then(hooks.drain)),
    ...watchArrivals(providers, () => void discovery.refresh()),
  ];
  const sweep = setInterval(() => {
    for (const watch of watches) watch.repair();
    void discovery.repair().then(hooks.drain);
  }, options.sweepIntervalMs ?? DEFAULT_SWEEP_MS);
  services.journal.pruneNotes();

  onClose(async () => {
    closing = true;
    clearInterval(sweep);
    for (const watch of watches) watch.close();
    await ready;
    await Promise.all([executor.idle(), launcher.idle(), hooks.drain()]);
    await discovery.close();
    await Promise.all([hub.settled(), workspace.close()]);
  });
  return {
    services,
    discovery,
    executor,
    launcher,
    workspace,
    ready,
    feed: new FeedReader(services.journal, services.deliveries, providers),
  };
}
