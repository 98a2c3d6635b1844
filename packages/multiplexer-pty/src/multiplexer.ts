import { randomUUID } from "node:crypto";
import {
  NotWrittenError,
  requireFolder,
  type Environment,
  type Logger,
  type Multiplexer,
  type MultiplexerEvent,
  type PaneRef,
  type Target,
} from "@ccgram/session-core/ports";
import type { Terminal } from "./terminal.js";

export interface PtyOptions {
  /** What every shell starts with. `SHELL` chooses the shell. */
  env: Environment;
  logger: Logger;
}

interface Entry {
  name: string;
  tag: string;
  terminal: Terminal;
}

const KEY_PREFIX = "pty:";
/** These describe the terminal that the daemon runs in, and would mislead a program in one of ours. */
const OUTER_TERMINAL = /^(TMUX|TMUX_PANE|STY|COLUMNS|LINES|TERM_PROGRAM.*|HERDR_.*|AGTERM_.*)$/;

export function createPtyMultiplexer({ env, logger }: PtyOptions): Multiplexer {
  const inherited = Object.fromEntries(
    Object.entries(env).filter(([name, value]) => value !== undefined && !OUTER_TERMINAL.test(name)),
  );
  const entries = new Map<string, Entry>();
  let listener: (event: MultiplexerEvent) => void = () => {};
  let stopped = false;

  function describe(key: string, { name, tag, terminal }: Entry): Target {
    return { key, name, adoptable: true, hidden: false, legacyId: key, tag, panes: [terminal.pane()] };
  }

  function terminalOf({ target, pane }: PaneRef): Terminal {
    const terminal = entries.get(target)?.terminal;
    if (terminal?.pane().id !== pane) throw new NotWrittenError("The terminal is gone.");
    return terminal;
  }

  return {
    name: "pty",
    capabilities: {
      colour: true,
      split: false,
      attach: true,
      workspaces: false,
      nativeWorktrees: false,
      outlivesDaemon: false,
    },
    serverId: async () => null,

    async start(onEvent) {
      listener = onEvent;
    },

    async stop() {
      stopped = true;
      listener = () => {};
      await Promise.all([...entries.values()].map(({ terminal }) => terminal.close()));
    },

    list: async () => ({ targets: [...entries].map(([key, entry]) => describe(key, entry)), problem: null }),

    async inspect(key) {
      const entry = entries.get(key);
      return entry ? describe(key, entry) : null;
    },

    // A terminal of an earlier run ended with that run. About another backend's keys we know nothing.
    isGone: async (key) => key.startsWith(KEY_PREFIX) && !entries.has(key),
    capture: async (pane, options = {}) => terminalOf(pane).capture(options),
    write: async (pane, input) => terminalOf(pane).write(input),
    attach: async (pane, viewer) => terminalOf(pane).attach(viewer),

    async create(options) {
      await requireFolder(options.directory);
      const { openTerminal } = await import("./terminal.js");
      if (stopped) throw new Error("The built-in terminal is stopped.");
      const key = KEY_PREFIX + randomUUID();
      const terminal = openTerminal({
        directory: options.directory,
        env: { ...inherited, ...options.env },
        onOutput: () => listener({ type: "activity", target: key }),
        onChange: () => listener({ type: "changed" }),
        onExit() {
          logger.debug({ target: key }, "a terminal ended");
          entries.delete(key);
          listener({ type: "changed" });
        },
      });
      const entry = { name: options.name, tag: options.tag, terminal };
      entries.set(key, entry);
      if (options.command) await terminal.write({ type: "text", text: `${options.command}\r` });
      listener({ type: "changed" });
      return describe(key, entry);
    },

    close: async (key) => entries.get(key)?.terminal.close(),

    async rename(key, name) {
      const entry = entries.get(key);
      if (!entry) throw new Error("The terminal is gone.");
      entry.name = name;
      listener({ type: "changed" });
    },
  };
}
