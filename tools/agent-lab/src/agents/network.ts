import { readdir, readlink } from "node:fs/promises";
import { holdNamespace } from "../scratch/namespace.js";
import { kill } from "../scratch/processes.js";
import { quote, requireProgram } from "../scratch/programs.js";
import type { Scratch } from "../scratch/scratch.js";

const networkOf = (pid: number | string): Promise<string> => readlink(`/proc/${pid}/ns/net`);

/**
 * Starts a server in a new network namespace that has only loopback, and waits for its first output.
 * Returns the words that run any other command in that namespace.
 */
export async function startIsolated(scratch: Scratch, server: string[]): Promise<string[]> {
  const script = `${quote(requireProgram("ip"))} link set lo up && exec "$@"`;
  const { pid, enter } = await holdNamespace(scratch, "net", ["sh", "-c", script, "sh", ...server]);
  const network = await networkOf(pid);
  if (network === (await networkOf("self"))) throw new Error("The lab did not get a network of its own.");
  // Codex leaves a background server that descends from nothing of ours. All in this namespace is the lab's.
  scratch.defer(async () => {
    // Linux reuses the name of a namespace that has ended, so it counts only while our server holds it.
    if ((await networkOf(pid).catch(() => "")) !== network) return;
    const others = (await readdir("/proc")).filter((entry) => /^\d+$/.test(entry));
    const networks = await Promise.all(others.map((other) => networkOf(other).catch(() => "")));
    kill(others.filter((_, index) => networks[index] === network).map(Number));
  });
  return enter;
}
