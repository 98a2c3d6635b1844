import type { Finished } from "./processes.js";
import { waitFor } from "./wait.js";

export interface WindowOptions {
  name?: string;
  /** Typed into the window's shell, as a user would. The shell is back when it ends. */
  command?: string;
  /** A program and its arguments to run in place of a shell. The window closes when it ends. */
  program?: string[];
  cwd?: string;
  /** Made if missing. Default: `ccgram`. */
  session?: string;
}

export interface Pane {
  readonly id: string;
  readonly windowId: string;
  /** The pane's first process: its shell, unless the window was given a `program`. */
  readonly pid: number;
  screen(options?: { ansi?: boolean }): Promise<string>;
  /** Waits until the screen shows the text, and returns that screen. */
  waitFor(pattern: string | RegExp): Promise<string>;
  /** Expands a tmux format such as `#{pane_title}`. */
  format(format: string): Promise<string>;
  paste(text: string): Promise<void>;
  /** Presses keys by their tmux names, such as `Enter` or `C-c`. */
  keys(...keys: string[]): Promise<void>;
  /** Types a line and presses Enter. */
  type(line: string): Promise<void>;
  closeWindow(): Promise<void>;
}

/** A private tmux server. It starts with the first window, whoever opens that. */
export interface Tmux {
  readonly socket: string;
  /** Runs a tmux command and returns its output without the last newline. Throws if it fails. */
  run(...args: string[]): Promise<string>;
  openWindow(options?: WindowOptions): Promise<Pane>;
  /** Every pane of the server, including those that the code under test opened. */
  panes(): Promise<Pane[]>;
  /** Undefined when no server runs. */
  serverPid(): Promise<number | undefined>;
  /** The screens of all panes, for a failure report. */
  describe(): Promise<string>;
}

const PANE_FORMAT = "#{pane_id} #{window_id} #{pane_pid}";

export function createTmux(
  socket: string,
  defaultCwd: string,
  execute: (args: string[], input?: string) => Promise<Finished>,
): Tmux {
  // The socket is always named: without it tmux falls back to the user's own server once TMUX_TMPDIR is gone.
  const attempt = (args: string[], input?: string): Promise<Finished> =>
    execute(["-u", "-S", socket, ...args], input);

  async function send(args: string[], input?: string): Promise<string> {
    const { code, stdout, stderr } = await attempt(args, input);
    if (code !== 0) throw new Error(`tmux ${args.join(" ")} failed: ${stderr.trim()}`);
    return stdout.replace(/\n$/, "");
  }

  function paneOf(line: string): Pane {
    const [id = "", windowId = "", pid] = line.split(" ");
    const buffer = `lab${id}`;
    const paste = async (text: string, ...flags: string[]): Promise<void> => {
      await send(
        ["load-buffer", "-b", buffer, "-", ";", "paste-buffer", "-d", "-b", buffer, "-t", id, ...flags],
        text,
      );
    };
    const pane: Pane = {
      id,
      windowId,
      pid: Number(pid),
      screen: ({ ansi } = {}) => send(["capture-pane", "-p", "-t", id, ...(ansi ? ["-e"] : [])]),
      waitFor: (pattern) =>
        waitFor(
          `${String(pattern)} in pane ${id}`,
          async () => {
            const screen = await pane.screen();
            return (typeof pattern === "string" ? screen.includes(pattern) : pattern.test(screen)) && screen;
          },
          { explain: () => pane.screen() },
        ),
      format: (format) => send(["display-message", "-p", "-t", id, format]),
      paste: (text) => paste(text, "-p"),
      async keys(...keys) {
        await send(["send-keys", "-t", id, "--", ...keys]);
      },
      type: (text) => paste(`${text}\n`),
      async closeWindow() {
        await send(["kill-window", "-t", windowId]);
      },
    };
    return pane;
  }

  async function panes(): Promise<Pane[]> {
    const { stdout } = await attempt(["list-panes", "-a", "-F", PANE_FORMAT]);
    return [...new Set(stdout.split("\n"))].filter(Boolean).map(paneOf);
  }

  async function openWindow(options: WindowOptions = {}): Promise<Pane> {
    const { name, command, program = [], cwd = defaultCwd, session = "ccgram" } = options;
    const window = [
      "-d",
      "-P",
      "-F",
      PANE_FORMAT,
      "-c",
      cwd,
      ...(name ? ["-n", name] : []),
      "--",
      ...program,
    ];
    const inSession = ["new-window", "-t", `=${session}:`, ...window];
    // The second new-window covers someone else making the session between the first two commands.
    const line = await send(inSession)
      .catch(() => send(["new-session", "-s", session, ...window]))
      .catch(() => send(inSession));
    const pane = paneOf(line);
    if (command) await pane.type(command);
    return pane;
  }

  return {
    socket,
    run: (...args) => send(args),
    openWindow,
    panes,
    serverPid: async () => Number((await attempt(["display-message", "-p", "#{pid}"])).stdout) || undefined,
    async describe() {
      const screens = (await panes()).map(async (pane) => {
        const heading = await pane.format("#{session_name}:#{window_name} (#{pane_current_command})");
        return `--- pane ${pane.id} ${heading}\n${(await pane.screen()).replace(/\n{3,}/g, "\n\n").trimEnd()}`;
      });
      return (await Promise.all(screens.map((screen) => screen.catch(String)))).join("\n");
    },
  };
}
