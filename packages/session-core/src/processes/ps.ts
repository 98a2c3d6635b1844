import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ProcessRow, ProcessTable } from "./table.js";

const ROW = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(-?\d+)\s+(\S+)\s+(\w+ \w+ +\d+ [\d:]+ \d+)\s+(.*)$/;

/** One run of `ps`, for systems without `/proc`. It cannot tell a space inside an argument from one between two. */
export async function psTable(): Promise<ProcessTable> {
  const columns = ["pid", "ppid", "pgid", "tpgid", "stat", "lstart", "args"].flatMap((name) => [
    "-o",
    `${name}=`,
  ]);
  const { stdout } = await promisify(execFile)("/bin/ps", ["-A", "-ww", ...columns], {
    env: { LC_ALL: "C", TZ: "UTC" },
    maxBuffer: 64 * 1024 * 1024,
    timeout: 5000,
  });
  const rows = new Map<number, ProcessRow & { parent: number }>();
  for (const line of stdout.split("\n")) {
    const [, pid, parent, group, terminalGroup, state, started, args] = ROW.exec(line) ?? [];
    if (started === undefined || args === undefined || state?.startsWith("Z")) continue;
    rows.set(Number(pid), {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      terminalGroup: Number(terminalGroup),
      startToken: started,
      stopped: state?.startsWith("T") ?? false,
      startedAtMs: Date.parse(`${started} UTC`),
      argv: args.trim().split(" "),
    });
  }
  return {
    get: (pid) => rows.get(pid) ?? null,
    children: (pid) => [...rows.values()].filter((row) => row.parent === pid),
    variable: () => undefined,
  };
}
