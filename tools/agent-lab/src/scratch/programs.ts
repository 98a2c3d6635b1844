import { accessSync, constants } from "node:fs";
import path from "node:path";

/** The Debian package of each program whose name differs from it. */
const PACKAGES: Record<string, string> = {
  flock: "util-linux",
  nsenter: "util-linux",
  unshare: "util-linux",
  ip: "iproute2",
  ps: "procps",
};

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The full path of a system program. Throws, naming what to install, when there is none. */
export function requireProgram(name: string): string {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/sbin", "/sbin"];
  const found = folders.map((folder) => path.resolve(folder, name)).find(isExecutable);
  if (found) return found;
  throw new Error(
    `This test needs "${name}", which is not on PATH. Install it; on Debian: apt-get install ${PACKAGES[name] ?? name}`,
  );
}

/** Quotes one word for a POSIX shell. */
export function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
