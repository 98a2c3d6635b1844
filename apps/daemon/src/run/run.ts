import { setFlagsFromString } from "node:v8";
import { createSessionCore, type Sessions } from "@ccgram/session-core";
import type { Logger } from "@ccgram/session-core/ports";
import { saveCompiledCode } from "../compiled-code.js";
import { messageOf } from "../failure.js";
import { version } from "../installation.js";
import { providersOf } from "../providers.js";
import type { Configuration } from "../settings/load.js";
import { createRedactor, terminalEnvironment } from "../settings/secrets.js";
import { PANE_VARIABLES } from "./backends.js";
import { createBackend } from "./multiplexer.js";
import { describeEnding, watchLifetime, type Lifetime } from "./lifetime.js";
import { createLogger } from "./logger.js";
import type { DaemonReport } from "./report.js";
import { RESTART_EXIT_CODE, superviseSuccessor } from "./restart.js";

interface Host {
  logger: Logger;
  lifetime: Lifetime;
  /** Each part adds how it stops. They stop in reverse. */
  stops: ((reason: string | undefined) => Promise<void>)[];
  supervised: boolean;
}

/** Runs the daemon to its end, and resolves to the exit code. */
export async function run(configuration: Configuration, supervised: boolean): Promise<number> {
  const redact = createRedactor(configuration);
  const logger = createLogger(configuration.settings.CCGRAM_LOG_LEVEL, redact, process.stderr);
  for (const hint of configuration.hints) logger.warn({}, hint);
  const lifetime = watchLifetime(logger);
  const stops: Host["stops"] = [];

  const started = await start(configuration, { logger, lifetime, stops, supervised }).then(
    () => true,
    (error: unknown) => {
      lifetime.end({ type: "failure", error });
      return false;
    },
  );
  if (started) speedUpNextStart(logger);
  keepHeapSmall();
  const ending = await lifetime.ended;
  const reason = started ? redact(describeEnding(ending)) : undefined;
  if (reason) logger.info({}, `Stopping: ${reason}`);
  for (const stop of stops.reverse()) {
    await stop(reason).catch((err: unknown) => logger.error({ err }, "A part did not stop cleanly"));
  }
  lifetime.release();

  if (ending.type === "failure") throw new Error(redact(messageOf(ending.error)));
  if (ending.type === "signal") return 0;
  return supervised ? RESTART_EXIT_CODE : superviseSuccessor();
}

async function start(
  configuration: Configuration,
  { logger, lifetime, stops, supervised }: Host,
): Promise<void> {
  const { settings, directory, home } = configuration;
  const token = settings.TELEGRAM_BOT_TOKEN;
  const running = version();
  const multiplexer = await createBackend(configuration, logger);
  const sweepSeconds = [settings.MONITOR_POLL_INTERVAL, settings.CCGRAM_STATUS_POLL_INTERVAL].filter(
    (seconds) => seconds !== undefined,
  );
  const sessions = await createSessionCore({
    directory,
    home,
    env: terminalEnvironment(configuration),
    multiplexer,
    paneVariables: PANE_VARIABLES,
    providers: providersOf(configuration),
    logger,
    sweepIntervalMs: sweepSeconds.length > 0 ? Math.min(...sweepSeconds) * 1000 : undefined,
    workspace: {
      projectRoots: settings.CCGRAM_PROJECTS_ROOTS,
      showHiddenFolders: settings.CCGRAM_SHOW_HIDDEN_DIRS,
      searchDepth: settings.CCGRAM_SEND_SEARCH_DEPTH,
      maxResults: settings.CCGRAM_SEND_MAX_RESULTS,
    },
  });
  stops.push(() => sessions.close());

  const telegram = token
    ? await (
        await import("./telegram.js")
      ).startTelegram(token, configuration, { sessions, logger, lifetime })
    : undefined;
  if (telegram) stops.push((reason) => telegram.stop(reason));

  const { startApi } = await import("./api.js");
  const status = async (): Promise<DaemonReport> => ({
    version: running,
    pid: process.pid,
    host: await sessions.host(),
    sessions: await sessions.list(),
    telegram: (await telegram?.status()) ?? null,
    urls: api.urls,
    diagnostics: await sessions.diagnostics(),
  });
  const api = await startApi(configuration, { sessions, logger, ownerRoutes: { status } });
  stops.push(() => api.close());

  logger.info({ directory }, `ccgram ${running} is running on ${multiplexer.name}`);
  if (!multiplexer.capabilities.outlivesDaemon) {
    logger.warn({}, "These terminals end when ccgram stops. With tmux they would outlive it");
    lifetime.objection = () => workingAgents(sessions);
  }
  for (const url of api.urls) logger.info({ url }, "The web console is listening");
  if (token) return;
  logger.info({}, "There is no bot token, so Telegram is off. `ccgram setup` connects it");
  // A log is kept and shared, so the link goes to standard output. Under a service, that is the log too.
  if (supervised && !process.stdout.isTTY)
    logger.info({}, "`ccgram pair` gives a link that opens the console");
  else console.log(`\nOpen the console with this one-time link:\n\n  ${await api.pairingLink()}\n`);
}

async function workingAgents(sessions: Sessions): Promise<string | null> {
  const working = (await sessions.list()).filter(({ status }) =>
    ["working", "blocked"].includes(status.state),
  );
  if (working.length === 0) return null;
  return `Stopping ends the work in ${working.map(({ title }) => title).join(", ")}.`;
}

function speedUpNextStart(logger: Logger): void {
  try {
    saveCompiledCode();
  } catch (err) {
    logger.debug({ err }, "The compiled code was not saved");
  }
}

/**
 * V8 grows its heap for a burst, such as paging through history, and an idle process never gives that back.
 * Set after start-up, since V8 refuses compiled code under other flags.
 */
function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--optimize-for-size");
}
