import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Environment, Listing } from "@ccgram/session-core/ports";
import type { Command } from "./control/command.js";
import { DEADLINE_MS } from "./control/connection.js";
import { readRows, toTargets, type Scope } from "./listing.js";
import { installationProblem, socketPath } from "./server.js";

const NO_SERVER = /no server running|error connecting.*No such file/;

/** Lists with one-off commands, since a control client needs a session and a start makes a server. */
export async function peek(env: Environment, scope: Scope): Promise<Listing> {
  const problem = await installationProblem(env);
  if (problem) return { targets: [], problem };
  const socket = await socketPath(env);

  async function ask(words: Command): Promise<string> {
    const args = ["-u", "-N", "-S", socket, ...words.filter((word) => typeof word === "string")];
    const answer = promisify(execFile)("tmux", args, { env, timeout: DEADLINE_MS, maxBuffer: 64 << 20 });
    const { stdout } = await answer.catch(({ stderr }: { stderr?: string }) => {
      throw new Error(`tmux: ${stderr?.trim() || "it does not answer"}`);
    });
    return stdout;
  }

  try {
    const [pid = 0, startedSeconds = 0] = (await ask(["list-sessions", "-F", "#{pid} #{start_time}"]))
      .split(/\s/)
      .map(Number);
    const rows = pid ? await readRows({ run: (...commands) => Promise.all(commands.map(ask)) }) : [];
    return { targets: toTargets({ server: { pid, startedSeconds } }, rows, scope), problem: null };
  } catch (error) {
    if (NO_SERVER.test(String(error))) return { targets: [], problem: null };
    throw error;
  }
}
