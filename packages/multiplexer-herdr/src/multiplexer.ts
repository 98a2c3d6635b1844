import {
  createFollowUps,
  NotWrittenError,
  type Environment,
  type Logger,
  type Multiplexer,
  type MultiplexerEvent,
  type PaneRef,
} from "@ccgram/session-core/ports";
import * as z from "zod";
import { adviceFor, neverIdentified, PaneRecord, type Agents } from "./agents.js";
import { createIdentities } from "./identities.js";
import { PANE_VARIABLES, paneIdIn } from "./pane-variables.js";
import { createCall, findSocket, RefusedError } from "./socket.js";
import { createDescriber, PANE_ID, tabLabel } from "./targets.js";
import { inputRequest, readScreen } from "./terminal.js";
import { createWatcher, type Watcher } from "./watcher.js";
import { listWorkspaces, openPane } from "./workspaces.js";

export interface HerdrOptions {
  /** `HERDR_SOCKET_PATH` names the server. Without it, `herdr` on `PATH` is asked. */
  env: Environment;
  logger: Logger;
}

const KNOWN_PROTOCOLS = { first: 14, last: 22 };
const FOLLOW_UPS_MS = [150, 350, 500, 1000, 1000, 2000, 3000];
/** How long an agent may run without an identity before the log says so. */
const PATIENCE_MS = 20_000;
/** A look is `inspect` and then `capture`, which share one guard. Whatever changes something takes its own. */
const ONE_LOOK_MS = 100;
const NO_EFFECT = ["not_sent", "invalid_key", "confirmation_required"];
const RACE = "The pane may have changed after it was checked.";

/** Tells a call that changed nothing from one that may have. */
function explain(cause: Error): never {
  const code = cause instanceof RefusedError ? cause.code : "";
  if (code === "pane_not_found") throw new NotWrittenError(`${cause.message}. ${RACE}`, { cause });
  throw NO_EFFECT.includes(code) ? new NotWrittenError(cause.message, { cause }) : cause;
}

export function createHerdrMultiplexer({ env, logger }: HerdrOptions): Multiplexer {
  let path: string | undefined;
  const socketPath = async (): Promise<string> => (path ??= await findSocket(env));
  const call = createCall(socketPath);
  const identities = createIdentities(call);
  const describer = createDescriber(call);
  let listener: (event: MultiplexerEvent) => void = () => {};
  let watcher: Watcher | undefined;
  let inspected: { key: string; paneId: string; at: number } | undefined;
  let warnings = new Map<string, NodeJS.Timeout>();

  const followUps = createFollowUps(FOLLOW_UPS_MS, (target) => {
    listener({ type: "activity", target });
    void watcher?.look();
  });

  /** Finds the agent afresh, and lends its locators to one action. */
  async function guarded<T>(
    ref: PaneRef,
    act: (record: PaneRecord, agents: Agents) => Promise<T>,
  ): Promise<T> {
    const { match, agents } = await identities.resolve(ref.target).catch((cause: Error) => {
      throw new NotWrittenError(cause.message, { cause });
    });
    if (!match || ref.pane !== PANE_ID) throw new NotWrittenError("Herdr no longer lists this agent.");
    return act(match.record, agents).catch(explain);
  }

  function advise(agents: readonly PaneRecord[]): string[] {
    const advice = new Set(
      agents.flatMap((record) => (!record.agent_session && record.agent && adviceFor(record.agent)) || []),
    );
    for (const [text, timer] of warnings) if (!advice.has(text)) clearTimeout(timer);
    const warnLater = (text: string): NodeJS.Timeout =>
      setTimeout(() => logger.warn({}, text), PATIENCE_MS).unref();
    warnings = new Map([...advice].map((text) => [text, warnings.get(text) ?? warnLater(text)]));
    return [...advice];
  }

  return {
    name: "herdr",
    capabilities: {
      colour: true,
      split: false,
      attach: false,
      workspaces: true,
      nativeWorktrees: true,
      outlivesDaemon: true,
    },
    serverId: async () => `herdr:${await socketPath()}`,
    cannotStart: neverIdentified,
    workspaces: () => listWorkspaces(call),

    async start(onEvent) {
      const { protocol } = await call("ping", {}, z.object({ protocol: z.unknown().optional() }));
      if (!(Number(protocol) >= KNOWN_PROTOCOLS.first && Number(protocol) <= KNOWN_PROTOCOLS.last)) {
        logger.warn({ protocol }, "this Herdr speaks a protocol that ccgram does not know; going on");
      }
      watcher = createWatcher({
        path: await socketPath(),
        identities,
        logger,
        emit: (event) => listener(event),
      });
      await watcher.look();
      listener = onEvent;
    },

    async stop() {
      listener = () => {};
      watcher?.stop();
      watcher = undefined;
      followUps.cancel();
      advise([]);
    },

    async list() {
      const [{ found, agents }, labelProblem] = await Promise.all([
        identities.survey(true),
        describer.refreshLabels().catch((error: Error) => error.message),
      ]);
      describer.forgetAllBut(found);
      for (const { key } of found) watcher?.hasReturned(key);
      const targets = await Promise.all(found.map((identified) => describer.describe(identified)));
      return { targets, problem: agents.problem ?? labelProblem ?? null, advice: advise(agents.safe) };
    },

    async inspect(key) {
      const { match } = await identities.resolve(key);
      if (!match) void watcher?.look();
      inspected = match ? { key, paneId: match.record.pane_id, at: performance.now() } : undefined;
      return match && describer.describe(match);
    },

    isGone: async (key) => (await identities.isGone(key).catch(() => false)) && !watcher?.mayReturn(key),

    capture(pane, options = {}) {
      const recent = inspected;
      inspected = undefined;
      return recent?.key === pane.target &&
        pane.pane === PANE_ID &&
        performance.now() - recent.at < ONE_LOOK_MS
        ? readScreen(call, recent.paneId, options)
        : guarded(pane, ({ pane_id }) => readScreen(call, pane_id, options));
    },

    async write(pane, input) {
      const { method, params } = inputRequest(input);
      await guarded(pane, ({ pane_id }) => call(method, { pane_id, ...params }, z.unknown()));
      followUps.begin(pane.target);
    },

    async create(options) {
      const handle = identities.handleFor(await openPane(call, options), options.tag);
      followUps.begin(handle.key);
      await describer
        .refreshLabels()
        .catch((err: unknown) => logger.debug({ err }, "the new pane has no name yet"));
      return describer.describe(handle);
    },

    async close(key) {
      const { match } = await identities.resolve(key);
      if (match) await call("pane.close", { pane_id: match.record.pane_id }, z.unknown()).catch(explain);
    },

    async rename(target, name) {
      await guarded({ target, pane: PANE_ID }, async ({ tab_id, terminal_id }, { safe, quarantined }) => {
        if (
          [...safe, ...quarantined].some(
            (other) => other.tab_id === tab_id && other.terminal_id !== terminal_id,
          )
        ) {
          throw new NotWrittenError("Another agent shares this Herdr tab, so it keeps its name.");
        }
        await call("tab.rename", { tab_id, label: tabLabel(name) }, z.unknown());
      });
      await describer.refreshLabels();
      listener({ type: "changed" });
    },

    paneVariables: PANE_VARIABLES,
    async paneOfHook(variables) {
      const pane_id = paneIdIn(variables);
      if (!pane_id) return null;
      try {
        // The variable is stale after a move, but Herdr still knows the pane by it.
        const { pane } = await call("pane.get", { pane_id }, z.object({ pane: PaneRecord }));
        const { found } = await identities.survey(false);
        const match = found.find(({ record }) => record.terminal_id === pane.terminal_id);
        return match ? { target: match.key, pane: PANE_ID } : null;
      } catch (err) {
        logger.debug({ err }, "a hook named no Herdr pane");
        return null;
      }
    },
  };
}
