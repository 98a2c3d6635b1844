import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, realpath } from "node:fs/promises";
import { uptime, userInfo } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import type { Environment, Logger } from "@ccgram/session-core/ports";
import { DEADLINE_MS } from "./control/connection.js";

const run = promisify(execFile);

/** Window ids start again with each server, so a key names its server too. */
export interface ServerIdentity {
  pid: number;
  startedSeconds: number;
}

export function windowKey(server: ServerIdentity, window: string): string {
  return `tmux:${server.pid}:${server.startedSeconds}:${window}`;
}

/** A pane keeps its id when it moves to another window. */
export const paneKey: (server: ServerIdentity, pane: string) => string = windowKey;

export function parseKey(key: string): { server: ServerIdentity; window: string } | null {
  const [, pid, started, window] = /^tmux:([1-9]\d*):(\d+):(@\d+)$/.exec(key) ?? [];
  return window ? { server: { pid: Number(pid), startedSeconds: Number(started) }, window } : null;
}

/** The socket that `tmux` would choose with this environment. */
export async function socketPath(env: Environment): Promise<string> {
  const inside = env["TMUX"]?.split(",")[0];
  if (inside) return inside;
  // tmux would fall back to `/tmp`, whose server is not the one that was meant.
  const folder = await realpath(env["TMUX_TMPDIR"] || "/tmp").catch((cause: unknown) => {
    throw new Error(`TMUX_TMPDIR names a folder that does not exist: ${env["TMUX_TMPDIR"]}`, { cause });
  });
  return join(folder, `tmux-${userInfo().uid}`, "default");
}

/** Why no client could connect, if the reason is the installation itself. */
export async function installationProblem(env: Environment): Promise<string | null> {
  const answer = await run("tmux", ["-V"], { env, timeout: DEADLINE_MS }).catch(() => null);
  if (!answer) return "tmux is not installed, or not on PATH.";
  const version = answer.stdout.trim();
  return /^tmux ([0-2]\.|3\.[01](?!\d))/.test(version)
    ? `ccgram needs tmux 3.2 or newer, not ${version}.`
    : null;
}

/** Starts a server that outlives this process, and the service that runs it. */
export async function startServer(
  env: Environment,
  command: readonly string[],
  logger: Logger,
): Promise<void> {
  async function launch(program: string, args: readonly string[]): Promise<void> {
    const child = spawn(program, args, {
      env,
      detached: true,
      stdio: ["ignore", "ignore", "pipe"],
      timeout: DEADLINE_MS,
    });
    let complaint = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint += text));
    const [code] = await once(child, "exit");
    await nextTurn();
    child.stderr.destroy();
    if (code !== 0)
      throw new Error(`Could not start a tmux server: ${complaint.trim() || "it gave no reason"}`);
  }
  // systemd ends every process in a service's control group when the service stops.
  if (env["INVOCATION_ID"]) {
    try {
      return await launch("systemd-run", [
        "--user",
        "--scope",
        "--collect",
        "--quiet",
        "tmux",
        "-u",
        ...command,
      ]);
    } catch (err) {
      logger.warn({ err }, "tmux got no systemd scope of its own, so stopping this service may end it");
    }
  }
  await launch("tmux", ["-u", ...command]);
}

/** A process's start is known only roughly, and the clock may have been set since. */
const CLOCK_SLACK_SECONDS = 60;

/** True only on proof. A missing socket is none: the server may live on without it. */
export async function hasEnded(server: ServerIdentity, env: Environment): Promise<boolean> {
  try {
    process.kill(server.pid, 0);
  } catch {
    // Either no process has this pid, or another user's has.
    return true;
  }
  const found = await describeProcess(server.pid, env).catch(() => null);
  if (!found) return false;
  const reused =
    !found.name.includes("tmux") || found.startedSeconds > server.startedSeconds + CLOCK_SLACK_SECONDS;
  return reused || found.state.startsWith("Z");
}

async function describeProcess(
  pid: number,
  env: Environment,
): Promise<{ name: string; state: string; startedSeconds: number }> {
  if (process.platform === "linux") {
    const stat = await readFile(`/proc/${pid}/stat`, "utf8");
    const nameEnd = stat.lastIndexOf(")");
    const fields = stat.slice(nameEnd + 2).split(" ");
    // By a clock that has since jumped ahead, a living server would look like a newer one.
    const steadyNowMs = performance.timeOrigin + performance.now();
    const startedSeconds = steadyNowMs / 1000 - uptime() + Number(fields[19]) / 100;
    return { name: stat.slice(0, nameEnd), state: fields[0] ?? "", startedSeconds };
  }
  const { stdout } = await run("/bin/ps", ["-o", "stat=,lstart=,comm=", "-p", String(pid)], {
    env: { ...env, LC_ALL: "C", TZ: "UTC" },
    timeout: DEADLINE_MS,
  });
  const [state = "", ...words] = stdout.trim().split(/\s+/);
  const startedSeconds = Date.parse(`${words.splice(0, 5).join(" ")} UTC`) / 1000;
  return { name: words.join(" "), state, startedSeconds };
}
