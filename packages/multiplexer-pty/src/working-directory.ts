import { execFile } from "node:child_process";
import { readlink } from "node:fs/promises";
import { promisify } from "node:util";

/** Null if the system does not tell. */
export async function workingDirectory(pid: number): Promise<string | null> {
  if (process.platform === "linux") return readlink(`/proc/${pid}/cwd`).catch(() => null);
  const answer = await promisify(execFile)("/usr/sbin/lsof", ["-a", "-d", "cwd", "-Fn", "-p", String(pid)], {
    env: { LC_ALL: "en_US.UTF-8" },
    timeout: 2000,
  }).catch(() => null);
  return /^n(.+)$/m.exec(answer?.stdout ?? "")?.[1] ?? null;
}
