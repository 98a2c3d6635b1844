import { withDescendants } from "@ccgram/agent-lab";
import type { World } from "@ccgram/world";
import { readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

/** Of a process and the children that it has waited for. */
function cpuSecondsOf(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const times = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 15);
  return times.reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

/** Used so far by the daemon, its children and the tmux server. */
export async function cpuSeconds(world: World): Promise<number> {
  const server = await world.tmux.serverPid();
  const pids = [...(await withDescendants([world.daemon.pid])), ...(server ? [server] : [])];
  return pids.reduce((sum, pid) => sum + cpuSecondsOf(pid), 0);
}

/** The daemon's resident memory, now or at its highest. */
export function memoryMiB(world: World, when: "now" | "peak" = "now"): number {
  const status = readFileSync(`/proc/${world.daemon.pid}/status`, "utf8");
  return Number((when === "now" ? /VmRSS:\s*(\d+)/ : /VmHWM:\s*(\d+)/).exec(status)?.[1]) / 1024;
}
