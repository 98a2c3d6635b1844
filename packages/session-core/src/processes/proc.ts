import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { uptime } from "node:os";
import type { ProcessRow, ProcessTable } from "./table.js";

/** `/proc` counts in these on every Linux architecture. */
const TICK_MS = 10;

/** Reads Linux's `/proc` on demand: no fork, and microseconds a process. */
export function procTable(): ProcessTable {
  // `readFileSync` allocates 64 KiB for each file of unknown size, which is every file here.
  const scratch = Buffer.allocUnsafe(16_384);

  function read(path: string): string {
    let fd: number | undefined;
    try {
      fd = openSync(path, "r");
      let bytes = "";
      for (let length; (length = readSync(fd, scratch)) > 0;) bytes += scratch.toString("latin1", 0, length);
      return /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;
    } catch {
      // The process has ended, or is not ours.
      return "";
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }

  function get(pid: number): ProcessRow | null {
    const stat = read(`/proc/${pid}/stat`);
    // The name before the last parenthesis may hold anything.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const startToken = fields[19];
    if (startToken === undefined || fields[0] === "Z") return null;
    let argv: string[] | undefined;
    return {
      pid,
      group: Number(fields[2]),
      terminalGroup: Number(fields[5]),
      startToken,
      stopped: fields[0] === "T",
      get startedAtMs() {
        return Math.floor(Date.now() - uptime() * 1000 + (Number(startToken) - 2) * TICK_MS);
      },
      get argv() {
        // A process that renames itself pads its old arguments with NULs.
        return (argv ??= read(`/proc/${pid}/cmdline`).replace(/\0+$/, "").split("\0"));
      },
    };
  }

  function threadsOf(pid: number): string[] {
    try {
      return readdirSync(`/proc/${pid}/task`);
    } catch {
      return [];
    }
  }

  return {
    get,
    children: (pid) =>
      threadsOf(pid)
        .flatMap((thread) => read(`/proc/${pid}/task/${thread}/children`).match(/\d+/g) ?? [])
        .flatMap((child) => get(Number(child)) ?? []),
    variable: (pid, name) =>
      read(`/proc/${pid}/environ`)
        .split("\0")
        .find((pair) => pair.startsWith(`${name}=`))
        ?.slice(name.length + 1),
  };
}
