import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The checked-out branch, read without starting git. Null when detached or outside a repository. */
export function branchOf(directory: string): string | null {
  try {
    const gitDirectory = findGitDirectory(resolve(directory));
    if (gitDirectory === null) return null;
    const branch = /^ref: refs\/heads\/(.+)/.exec(readFileSync(join(gitDirectory, "HEAD"), "utf8"))?.[1];
    // A reftable repository keeps this placeholder in HEAD.
    return branch === undefined || branch === ".invalid" ? null : branch;
  } catch {
    return null;
  }
}

function findGitDirectory(folder: string): string | null {
  const marker = join(folder, ".git");
  const stats = statSync(marker, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return marker;
  if (stats?.isFile()) {
    const target = /^gitdir: (.+)/.exec(readFileSync(marker, "utf8"))?.[1];
    return target === undefined ? null : resolve(folder, target);
  }
  return dirname(folder) === folder ? null : findGitDirectory(dirname(folder));
}
