import { join } from "node:path";
import {
  createFollowUps,
  NotWrittenError,
  type Environment,
  type Logger,
  type Multiplexer,
  type MultiplexerEvent,
  type PaneRef,
  type Target,
} from "@ccgram/session-core/ports";
import * as z from "zod";
import { createControl, RefusedError } from "./control.js";
import { closeSession, openSession, typeInto } from "./creation.js";
import { followEvents } from "./events.js";
import { PANE_VARIABLES, paneNamedBy } from "./pane-variables.js";
import { MAIN_PANE, panesOf, payloadOf, splitId } from "./panes.js";
import { createTrees, isSessionId, placed, type Placed } from "./tree.js";

export interface AgtermOptions {
  /** `agtermctl` is found on `PATH`. `AGTERM_SOCKET` names the app's socket if it is not the default. */
  env: Environment;
  /** The workspaces whose agents are adopted, by name in any letter case. None, or `*`, means all. Default: `ccgram`. */
  workspaces?: readonly string[] | undefined;
  logger: Logger;
}

const DEFAULT_WORKSPACE = "ccgram";
const FOLLOW_UPS_MS = [300, 700, 1000, 2000, 4000];

export function createAgtermMultiplexer({
  env,
  workspaces = [DEFAULT_WORKSPACE],
  logger,
}: AgtermOptions): Multiplexer {
  const names = workspaces.map((name) => name.trim()).filter(Boolean);
  const scope = new Set(names.map((name) => name.toLowerCase()));
  const control = createControl(env);
  const trees = createTrees(control);
  const tags = new Map<string, string>();
  let listener: (event: MultiplexerEvent) => void = () => {};
  let stopEvents: (() => void) | undefined;
  const followUps = createFollowUps(FOLLOW_UPS_MS, (target) => listener({ type: "activity", target }));

  function describe({ session, workspace }: Placed): Target {
    return {
      key: session.id,
      name: session.name,
      adoptable: scope.size === 0 || scope.has("*") || scope.has(workspace.name.trim().toLowerCase()),
      hidden: session.name.startsWith("_") || session.id === env["AGTERM_SESSION_ID"]?.toUpperCase(),
      legacyId: session.id,
      tag: tags.get(session.id) ?? null,
      panes: panesOf(session),
    };
  }

  /** A split that has closed or changed is refused. It never falls back to the main pane. */
  async function sideOf({ target, pane }: PaneRef): Promise<"left" | "right"> {
    if (pane === MAIN_PANE && isSessionId(target)) return "left";
    const found = await trees.find(target).catch((cause: Error) => {
      throw new NotWrittenError(cause.message, { cause });
    });
    if (!found || splitId(found.session) !== pane)
      throw new NotWrittenError("The pane has closed or changed.");
    return "right";
  }

  return {
    name: "agterm",
    capabilities: {
      colour: false,
      split: false,
      attach: false,
      workspaces: true,
      nativeWorktrees: false,
      outlivesDaemon: true,
    },

    async serverId() {
      const home = env["HOME"] ? join(env["HOME"], "Library/Application Support/agterm") : "/tmp/agterm";
      return `agterm:${env["AGTERM_SOCKET"] || join(env["AGTERM_STATE_DIR"] || home, "agterm.sock")}`;
    },

    cannotStart: (provider) =>
      provider === "shell"
        ? "agterm cannot tell when a shell is at its prompt, so ccgram types into none."
        : null,

    async start(onEvent) {
      await trees.sweep();
      listener = onEvent;
      stopEvents = followEvents(env, logger, (event) => listener(event));
    },

    async stop() {
      listener = () => {};
      stopEvents?.();
      followUps.cancel();
    },

    async list() {
      const { workspaces, problem } = await trees.sweep();
      // A session that moves between windows during the sweep is seen in both.
      const targets = new Map(placed(workspaces).map((found) => [found.session.id, describe(found)]));
      return { targets: [...targets.values()], problem };
    },

    async inspect(key) {
      const found = await trees.find(key);
      return found && describe(found);
    },

    isGone: (key) => trees.isGone(key).catch(() => false),

    async capture(pane, options = {}) {
      // The screen's height is unknown, so this allows for a tall one.
      const lines = options.scrollbackLines ? ["--lines", String(options.scrollbackLines + 100)] : [];
      const args = ["session", "text", "--pane", await sideOf(pane), "--target", pane.target, ...lines];
      const { text } = await control({ args }, z.object({ text: z.string() }));
      return { text, rows: 0, cols: 0, cursor: null };
    },

    async write(pane, input) {
      const payload = payloadOf(input);
      await typeInto(control, pane.target, await sideOf(pane), payload).catch((cause: unknown) => {
        throw cause instanceof RefusedError ? new NotWrittenError(cause.message, { cause }) : cause;
      });
      followUps.begin(pane.target);
    },

    async create(options) {
      const home = names.find((name) => name !== "*") ?? DEFAULT_WORKSPACE;
      const created = await openSession(control, trees, home, options);
      tags.set(created.session.id, options.tag);
      followUps.begin(created.session.id);
      return describe(created);
    },

    async close(key) {
      if (await trees.find(key)) await closeSession(control, key);
      else if (!(await trees.isGone(key)))
        throw new Error("This session may be in a closed agterm window. Open it first.");
      tags.delete(key);
    },

    async rename(key, name) {
      if (!isSessionId(key)) throw new Error("This session is not bound to an agterm session.");
      await control({ args: ["session", "rename", "--target", key], operand: name }, z.unknown());
      listener({ type: "changed" });
    },

    async workspaces() {
      const { workspaces } = await trees.sweep();
      return workspaces.map(({ id, name, sessions }) => ({ id, name, directory: sessions[0]?.cwd ?? null }));
    },

    paneVariables: PANE_VARIABLES,
    paneOfHook: async (variables, candidates) => paneNamedBy(variables, candidates),
  };
}
