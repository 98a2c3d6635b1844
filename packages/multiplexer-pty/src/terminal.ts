import { userInfo } from "node:os";
import {
  inputBytes,
  NotWrittenError,
  type CaptureOptions,
  type Environment,
  type Screen,
  type TargetPane,
  type TerminalInput,
  type Viewer,
  type ViewerListener,
} from "@ccgram/session-core/ports";
import serialize from "@xterm/addon-serialize";
import unicode from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";
import { spawn } from "node-pty";
import { readScreen } from "./screen.js";
import { workingDirectory } from "./working-directory.js";

const SIZE = { cols: 120, rows: 40 };
const SCROLLBACK_LINES = 2000;
/** A program that prints faster than the emulator reads is made to wait, so that memory stays bounded. */
const MAX_UNREAD_CHARACTERS = 256 * 1024;
const CUE_GAP_MS = 200;
const HANG_UP_MS = 2000;
/** A viewer's answers to a program's queries. Our emulator has answered them already. */
const REPORTS = /\x1b\[(\??\d+;\d+R|[?>][\d;]*c|0n|\??[\d;]*\$y)|\x1bP[01]\$r[^\x1b]*\x1b\\/g;

export interface Terminal {
  pane(): TargetPane;
  capture(options: CaptureOptions): Promise<Screen>;
  write(input: TerminalInput): Promise<void>;
  attach(listener: ViewerListener): Viewer;
  close(): Promise<void>;
}

interface TerminalOptions {
  directory: string;
  env: Environment;
  onOutput(): void;
  /** The foreground or the folder differs. */
  onChange(): void;
  onExit(): void;
}

/** The user's login shell on a pseudo-terminal, with an emulator that keeps its screen. */
export function openTerminal(options: TerminalOptions): Terminal {
  const shell = spawn(options.env["SHELL"] || userInfo().shell || "/bin/sh", ["-l"], {
    ...SIZE,
    name: "xterm-256color",
    cwd: options.directory,
    env: { ...options.env, COLORTERM: "truecolor" },
  });
  const emulator = new xterm.Terminal({
    ...SIZE,
    scrollback: SCROLLBACK_LINES,
    allowProposedApi: true,
    logLevel: "off",
  });
  const serializer = new serialize.SerializeAddon();
  emulator.loadAddon(serializer);
  emulator.loadAddon(new unicode.Unicode11Addon());
  emulator.unicode.activeVersion = "11";

  const viewers = new Set<ViewerListener>();
  let cwd = options.directory;
  let title = "";
  let described = "";
  let unread = 0;
  let alive = true;
  let cue: NodeJS.Timeout | undefined;

  async function report(): Promise<void> {
    cwd = (await workingDirectory(shell.pid)) ?? cwd;
    cue = undefined;
    if (!alive) return;
    const before = described;
    described = `${shell.process}\0${cwd}`;
    if (described !== before) options.onChange();
    options.onOutput();
  }

  emulator.onTitleChange((next) => (title = next));
  emulator.onData((answer) => alive && shell.write(answer));
  shell.onData((data) => {
    unread += data.length;
    if (unread > MAX_UNREAD_CHARACTERS) shell.pause();
    emulator.write(data, () => {
      unread -= data.length;
      if (unread === 0) shell.resume();
      // Only now, so that a new viewer's first screen and its stream neither overlap nor leave a gap.
      for (const viewer of viewers) viewer.onData(data);
      if (alive) cue ??= setTimeout(() => void report(), CUE_GAP_MS);
    });
  });
  const exited = new Promise<void>((resolve) => {
    shell.onExit(() => {
      alive = false;
      clearTimeout(cue);
      for (const viewer of viewers) detach(viewer);
      options.onExit();
      resolve();
    });
  });

  function detach(viewer: ViewerListener): void {
    if (viewers.delete(viewer)) viewer.onClose();
  }

  async function caughtUp(): Promise<void> {
    if (unread > 0) await new Promise<void>((resolve) => emulator.write("", resolve));
  }

  return {
    pane: () => ({
      id: "main",
      active: true,
      pid: shell.pid,
      argv: null,
      cwd,
      title,
      dead: false,
      state: null,
      conversation: null,
    }),

    async capture(captureOptions) {
      await caughtUp();
      return readScreen(emulator, captureOptions);
    },

    async write(input) {
      await caughtUp();
      if (!alive) throw new NotWrittenError("The terminal is gone.");
      const { applicationCursorKeysMode: applicationCursor, bracketedPasteMode: bracketedPaste } =
        emulator.modes;
      shell.write(inputBytes(input, { applicationCursor, bracketedPaste }));
    },

    attach(listener) {
      viewers.add(listener);
      listener.onData(`\x1b[H\x1b[2J${serializer.serialize({ scrollback: 0 })}`);
      return {
        ...SIZE,
        write(data) {
          if (viewers.has(listener)) shell.write(data.replace(REPORTS, ""));
        },
        close: () => detach(listener),
      };
    },

    async close() {
      if (alive) shell.kill("SIGHUP");
      const timer = setTimeout(() => shell.kill("SIGKILL"), HANG_UP_MS);
      await exited;
      clearTimeout(timer);
    },
  };
}
