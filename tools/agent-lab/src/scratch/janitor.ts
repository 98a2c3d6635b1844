import { spawn } from "node:child_process";
import type { Socket } from "node:net";

interface Janitor {
  /** Replaces the list of processes to end. */
  watch(pids: number[]): void;
  dismiss(): void;
}

// Its input ends only when the process that holds the pipe is gone.
const SCRIPT = `while read -r line; do pids=$line; done
[ -z "$pids" ] || kill -9 $pids
tmux -S "$1" kill-server
sleep 1
rm -rf "$2"`;

/** Cleans up a scratch that is never closed, as when a test times out or the run is interrupted. */
export function startJanitor(root: string, tmuxSocket: string): Janitor {
  const child = spawn("/bin/sh", ["-c", SCRIPT, "janitor", tmuxSocket, root], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.unref();
  (child.stdin as Socket).on("error", () => {}).unref();
  return {
    watch: (pids) => void child.stdin.write(`${pids.join(" ")}\n`),
    dismiss: () => void child.kill("SIGKILL"),
  };
}
