import { execFile, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { requireProgram } from "./programs.js";

export interface Finished {
  /** Null when a signal ended the program. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export function isRunning(child: ChildProcess): boolean {
  return child.pid !== undefined && child.exitCode === null && child.signalCode === null;
}

/** Feeds a child its input and collects its output. */
export async function finish(child: ChildProcess, input = ""): Promise<Finished> {
  const output = { stdout: "", stderr: "" };
  child.stdout?.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  // A program may exit without reading its input.
  child.stdin?.on("error", () => {}).end(input);
  await once(child, "close");
  return { code: child.exitCode, ...output };
}

export function kill(pids: Iterable<number>): void {
  for (const pid of pids) {
    try {
      process.kill(pid, "SIGKILL");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }
}

/** The given processes and all that descend from them, parents first. */
export async function withDescendants(roots: number[]): Promise<number[]> {
  if (roots.length === 0) return [];
  const { stdout } = await promisify(execFile)(requireProgram("ps"), ["-A", "-o", "pid=,ppid="]);
  const rows = [...stdout.matchAll(/(\d+)\s+(\d+)/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }));
  const family = new Set(roots);
  // Iterating a Set also visits what is added on the way.
  for (const member of family) for (const row of rows) if (row.parent === member) family.add(row.pid);
  return [...family];
}
