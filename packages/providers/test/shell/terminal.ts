import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Json } from "@ccgram/protocol";
import type { Keyboard, ShellRun, View } from "@ccgram/session-core/ports";
import { expect, onTestFinished } from "vitest";
import type { PromptStyle } from "../../src/shell/marker.js";
import { createShellProvider } from "../../src/shell/index.js";

/** A real shell in a tmux server of its own, with a scratch home that holds `files`. */
export async function openShell(
  argv: string[],
  files: Record<string, string>,
  promptMode: PromptStyle["promptMode"],
) {
  const home = mkdtempSync(join(tmpdir(), "ccgram-sh-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  // With this folder in place, fish starts no background job to fill it.
  mkdirSync(join(home, ".local/share/fish/generated_completions"), { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", skip_global_compinit: "1" };
  const tmux = async (...args: string[]) =>
    (await promisify(execFile)("tmux", ["-u", "-S", join(home, "tmux"), "-f", "/dev/null", ...args], { env }))
      .stdout;
  const pid = await tmux(
    "new-session",
    "-dPF",
    "#{pane_pid}",
    "-x",
    "80",
    "-y",
    "24",
    "-c",
    home,
    "env",
    ...argv,
  );
  await tmux("set-option", "-g", "remain-on-exit", "on");
  onTestFinished(async () => {
    // After a hang-up the shell would write its history into the folder that is being removed.
    process.kill(Number(pid), "SIGKILL");
    await tmux("kill-server");
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  });

  const { shell } = createShellProvider({
    stateDirectory: join(home, "my state"),
    shell: { promptMode, marker: "ccgram" },
  });
  const look = async (): Promise<View> => {
    const [place = "", ...rows] = (
      await tmux("display", "-p", "#{cursor_x} #{cursor_y}", ";", "capture-pane", "-pe")
    ).split("\n");
    const [x = 0, y = 0] = place.split(" ").map(Number);
    const screen = { text: rows.join("\n"), rows: 24, cols: 80, cursor: { x, y } };
    return { screen, state: null, detail: null, dialog: null, draft: null, facts: {} };
  };
  const type = async (text: string) => {
    await tmux("send-keys", "-l", "--", text);
  };
  const press = async (...keys: string[]) => {
    await tmux("send-keys", ...keys);
  };
  const keyboard = async (inFront = argv): Promise<Keyboard> => ({
    processes: [{ pid: null, argv: inFront, startedAtMs: null }],
    conversation: null,
    first: await look(),
    look,
    async until(test, timeoutMs) {
      const deadline = Date.now() + timeoutMs;
      for (let isLast = false; !isLast;) {
        isLast = Date.now() >= deadline;
        const view = await look();
        if (test(view)) return view;
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return null;
    },
    paste: async (text) => {
      await tmux("set-buffer", "--", text, ";", "paste-buffer", "-dp");
    },
    type,
    press,
  });

  let state: Json = null;
  const finished: ShellRun[] = [];
  const capture = () => tmux("capture-pane", "-pJ", "-S", "-2000");
  const read = async () => {
    const reading = shell.read(await capture(), state);
    state = JSON.parse(JSON.stringify(reading.state));
    finished.push(...reading.finished);
    return reading;
  };
  /** Everything that finished since the last call, once something has and the prompt is back. */
  const results = async () => {
    await expect.poll(async () => ((await read()).atPrompt && finished.length > 0) || capture()).toBe(true);
    return finished.splice(0);
  };
  const start = async (command: string) =>
    expect(await shell.run(command, await keyboard())).toEqual({ type: "done" });
  const shows = (pattern: RegExp) => expect.poll(async () => (await capture()).trimEnd()).toMatch(pattern);
  return { shell, keyboard, type, press, capture, read, results, start, shows };
}
