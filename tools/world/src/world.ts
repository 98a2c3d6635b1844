import {
  createScratch,
  installStandIn,
  startLab,
  type AgentName,
  type Finished,
  type Lab,
  type LabOptions,
  type LaunchOptions,
  type Pane,
  type RunOptions,
  type Scratch,
  type StandIn,
  type StandIns,
  type Tmux,
} from "@ccgram/agent-lab";
import { socketPathOf } from "@ccgram/api-adapter/server";
import type { Client } from "@ccgram/client";
import { createNodeClient } from "@ccgram/client/node";
import {
  startTelegram,
  type Chat,
  type TelegramEmulator,
  type TelegramOptions,
  type Topic,
} from "@ccgram/telegram-emulator";
import path from "node:path";
import { CCGRAM, buildDaemon } from "./build.js";
import { Daemon, type Settings } from "./daemon.js";
import { reportOnFailure } from "./failure-report.js";

export interface WorldOptions extends Partial<LabOptions> {
  /** Added to the daemon's environment. A function can first start what they point at, such as another multiplexer. */
  settings?: Settings | ((scratch: Scratch) => Promise<Settings>);
  /** Flood control is off, on both sides, unless this says `{ flood: {} }` or gives limits. */
  telegram?: TelegramOptions;
  /** Opens the web console and API on a free loopback port. */
  api?: boolean;
  /** `false` leaves the daemon for the test to start. */
  start?: boolean;
  /** An installed `ccgram`, instead of this checkout's. */
  program?: string;
}

export interface InTopic {
  pane: Pane;
  topic: Topic;
}

export interface World extends AsyncDisposable {
  readonly scratch: Scratch;
  readonly tmux: Tmux;
  readonly telegram: TelegramEmulator;
  /** The forum that gets new topics. */
  readonly group: Chat;
  readonly daemon: Daemon;
  /** The daemon's settings and state. */
  readonly directory: string;
  /** The daemon's local socket, as its owner. */
  readonly client: Client;
  readonly standIns: StandIns;
  /** The real agents. Only in a world that was started with `agents`. */
  readonly lab: Lab;
  /** Starts an agent in a new tmux window, as a user would, and waits for its topic. */
  startAgent(agent?: "stand-in", options?: LaunchOptions): Promise<StandIn & InTopic>;
  startAgent(agent: AgentName, options?: LaunchOptions): Promise<InTopic>;
  /** Runs `ccgram` with the daemon's settings. */
  cli(args: string[], options?: RunOptions & { input?: string }): Promise<Finished>;
  /** The daemon's log, the chats and every screen. */
  describe(): Promise<string>;
  /** Prints `describe()` if the current test fails. Needed only where tests share a world: call it in `beforeEach`. */
  reportOnFailure(): Promise<void>;
  close(): Promise<void>;
}

const LOG_LINES = 60;

export async function startWorld(options: WorldOptions = {}): Promise<World> {
  if (!options.program) await buildDaemon();
  const scratch = await createScratch();
  try {
    const world = await assemble(scratch, options);
    if (options.start ?? true) await world.daemon.start();
    return world;
  } catch (error) {
    await scratch.close();
    throw error;
  }
}

async function assemble(scratch: Scratch, options: WorldOptions): Promise<World> {
  const { agents = [], program = CCGRAM, telegram: { flood = false, ...bot } = {} } = options;
  const telegram = await startTelegram({ flood, ...bot });
  scratch.defer(() => telegram.close());
  scratch.addProgram("tmux");
  const standIns = await installStandIn(scratch, { asClaude: !agents.includes("claude") });
  const lab = agents.length > 0 ? await startLab(scratch, { ...options, agents }) : undefined;

  const directory = path.join(scratch.home, ".ccgram");
  const settings: Settings = {
    TELEGRAM_BOT_TOKEN: telegram.token,
    ALLOWED_USERS: `${telegram.user.id}`,
    CCGRAM_GROUP_ID: `${telegram.group.id}`,
    CCGRAM_TELEGRAM_API_URL: telegram.url,
    CCGRAM_TELEGRAM_SENDS_PER_MINUTE: flood ? flood.groupPerMinute?.toString() : "6000",
    CCGRAM_API_PORT: options.api ? "0" : undefined,
    ...(typeof options.settings === "function" ? await options.settings(scratch) : options.settings),
  };
  const daemon = new Daemon(
    scratch,
    program,
    settings,
    ({ TELEGRAM_BOT_TOKEN: token }, sinceMs) =>
      !token ||
      telegram
        .calls()
        .some(({ method, fault, atMs }) => atMs > sinceMs && (fault || method === "getUpdates")),
  );

  let windows = 0;
  async function startAgent(
    agent: AgentName | "stand-in" = "stand-in",
    launch: LaunchOptions = {},
  ): Promise<InTopic> {
    const window = {
      ...launch,
      name: launch.name ?? `${agent === "stand-in" ? "agent" : agent}-${++windows}`,
    };
    const started =
      agent === "stand-in" ? await standIns.launch(window) : { pane: await world.lab.launch(agent, window) };
    const wholeName = new RegExp(`(?<!\\w)${window.name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\w)`);
    return Object.assign(started, { topic: await telegram.group.waitForTopic(wholeName) });
  }

  // `await using` closes the world before the test is known to have failed, so the report is taken at closing.
  let lastReport: string | undefined;
  let isReporting = false;
  const world: World = {
    scratch,
    tmux: scratch.tmux,
    telegram,
    group: telegram.group,
    daemon,
    directory,
    client: createNodeClient({ socketPath: await socketPathOf(directory) }),
    standIns,
    get lab() {
      if (!lab) throw new Error('This world has no real agents. Start it with `agents: ["claude"]`.');
      return lab;
    },
    startAgent: startAgent as World["startAgent"],
    cli: (args, run = {}) =>
      scratch.run(process.execPath, [program, ...args], { ...run, env: { ...settings, ...run.env } }),
    async describe() {
      const log = daemon
        .logs()
        .trimEnd()
        .split("\n")
        .slice(-LOG_LINES)
        .map((line) => line.slice(0, 1000));
      return ["--- daemon", ...log, telegram.describe(), await scratch.tmux.describe()].join("\n");
    },
    async reportOnFailure() {
      isReporting = await reportOnFailure(async () => lastReport ?? world.describe());
    },
    async close() {
      if (isReporting) lastReport ??= await world.describe();
      await scratch.close();
    },
    [Symbol.asyncDispose]: () => world.close(),
  };
  await world.reportOnFailure();
  return world;
}
