import { spawn } from "node:child_process";
import { once } from "node:events";
import { executable } from "../installation.js";

/** Asks whatever supervises the daemon to start it again. EX_TEMPFAIL, which is a failure to systemd and launchd. */
export const RESTART_EXIT_CODE = 75;

/**
 * Runs the installed program in this one's place, and resolves to its exit code. Node 20 cannot exec, so this
 * process stays as the supervisor: the terminal, the pid and Ctrl-C go on working, however often it restarts.
 */
export async function superviseSuccessor(): Promise<number> {
  const args = process.argv.slice(2);
  for (;;) {
    const child = spawn(process.execPath, [executable(), ...args, "--supervised"], { stdio: "inherit" });
    // Ctrl-C reaches the child by itself, and a second SIGINT would cut its shutdown short.
    const forward = (): void => void child.kill("SIGTERM");
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
    for (const signal of signals) process.on(signal, forward);
    const [code] = (await once(child, "exit")) as [number | null];
    for (const signal of signals) process.off(signal, forward);
    if (code !== RESTART_EXIT_CODE) return code ?? 1;
  }
}
