/// <reference lib="esnext.disposable" />
import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import path from "node:path";
import { startJanitor } from "./janitor.js";
import { finish, isRunning, kill, withDescendants, type Finished } from "./processes.js";
import { quote, requireProgram } from "./programs.js";
import { createTmux, type Tmux } from "./tmux.js";

export interface RunOptions {
  /** Added to the scratch environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** Default: the scratch project. */
  cwd?: string;
}

/** A throwaway HOME and everything that runs in it. Nothing of the real user's is visible from inside. */
export interface Scratch extends AsyncDisposable {
  readonly root: string;
  readonly home: string;
  /** `~/project`, a folder that holds `hello.txt`. */
  readonly project: string;
  /** First on the scratch PATH. */
  readonly bin: string;
  /** The whole environment of the programs that it starts. */
  readonly env: Record<string, string>;
  readonly tmux: Tmux;
  /** Writes text, bytes or JSON to a path that is absolute or relative to HOME, and returns the full path. */
  write(file: string, content: string | object): Promise<string>;
  /** Puts a `/bin/sh` script on the scratch PATH. */
  addScript(name: string, body: string): Promise<string>;
  /** Puts a system program on the scratch PATH, wherever it is installed. */
  addProgram(name: string): string;
  /** Starts a program, which ends with the scratch at the latest. */
  spawn(program: string, args?: string[], options?: RunOptions): ChildProcessWithoutNullStreams;
  /** Runs a program to its end. A failure is a result, not an error. */
  run(program: string, args?: string[], options?: RunOptions & { input?: string }): Promise<Finished>;
  /** Runs when the scratch closes, newest first, before its processes are ended. */
  defer(cleanUp: () => unknown): void;
  close(): Promise<void>;
}

export async function createScratch(): Promise<Scratch> {
  // Not os.tmpdir(): Unix sockets live in here, and their paths hold about 100 bytes.
  const root = await realpath(await mkdtemp("/tmp/ccg-"));
  const home = path.join(root, "home");
  const project = path.join(home, "project");
  const bin = path.join(root, "bin");
  const sockets = path.join(root, `tmux-${userInfo().uid}`);
  const env = {
    HOME: home,
    PATH: `${bin}:/usr/bin:/bin`,
    TMPDIR: path.join(root, "tmp"),
    TMUX_TMPDIR: root,
    USER: "dev",
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
  };
  const children = new Set<ChildProcessWithoutNullStreams>();
  const cleanUps: (() => unknown)[] = [];
  const childPids = (): number[] => [...children].filter(isRunning).flatMap((child) => child.pid ?? []);
  const janitor = startJanitor(root, path.join(sockets, "default"));
  let closing: Promise<void> | undefined;
  let isClosed = false;

  const scratch: Scratch = {
    root,
    home,
    project,
    bin,
    env,
    tmux: createTmux(path.join(sockets, "default"), project, (args, input) =>
      finish(spawn(requireProgram("tmux"), args, { env, cwd: "/", timeout: 30_000 }), input),
    ),
    async write(file, content) {
      const target = path.resolve(home, file);
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      await mkdir(path.dirname(target), { recursive: true });
      await writeFile(target, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      return target;
    },
    async addScript(name, body) {
      const file = path.join(bin, name);
      // Writing through a link made by addProgram would overwrite the system's own program.
      await rm(file, { force: true });
      await writeFile(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
      return file;
    },
    addProgram(name) {
      const link = path.join(bin, name);
      if (!existsSync(link)) symlinkSync(requireProgram(name), link);
      // Without this folder, fish's first start parses every manual page in the background.
      if (name === "fish")
        mkdirSync(path.join(home, ".local/share/fish/generated_completions"), { recursive: true });
      return link;
    },
    spawn(program, args = [], options = {}) {
      // Once TMUX_TMPDIR is gone, tmux would fall back to the user's own server.
      if (isClosed) throw new Error("This scratch is closed.");
      const child = spawn(program, args, { cwd: options.cwd ?? project, env: { ...env, ...options.env } });
      children.add(child);
      janitor.watch(childPids());
      return child.once("exit", () => {
        children.delete(child);
        janitor.watch(childPids());
      });
    },
    run: (program, args, options) => finish(scratch.spawn(program, args, options), options?.input),
    defer: (cleanUp) => void cleanUps.push(cleanUp),
    close: () => (closing ??= close()),
    [Symbol.asyncDispose]: () => scratch.close(),
  };

  async function close(): Promise<void> {
    try {
      for (const cleanUp of cleanUps.toReversed()) await cleanUp();
    } finally {
      isClosed = true;
      // Children go first, so that none of them starts the tmux server again.
      kill(await withDescendants(childPids()));
      const server = existsSync(scratch.tmux.socket) ? await scratch.tmux.serverPid() : undefined;
      if (server) kill(await withDescendants([server]));
      await rm(root, { recursive: true, force: true, maxRetries: 10 });
      janitor.dismiss();
    }
  }

  for (const folder of [project, bin, env.TMPDIR, sockets])
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  symlinkSync(process.execPath, path.join(bin, "node"));
  // A login shell's /etc/profile replaces PATH, which would hide the lab's agents.
  const restorePath = `export PATH=${quote(env.PATH)}\n`;
  await Promise.all([
    scratch.write("project/hello.txt", "first line\nhello world\nlast line\n"),
    scratch.write(".profile", `${restorePath}PS1='$ '\n`),
    scratch.write(".zprofile", restorePath),
    scratch.write(".bashrc", "PS1='$ '\n"),
    scratch.write(".tmux.conf", "set -g default-size 100x40\nset -g default-command 'exec bash'\n"),
    scratch.write(
      ".gitconfig",
      "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n",
    ),
  ]);
  return scratch;
}
