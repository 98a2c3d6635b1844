import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { exists, orNull } from "../paths.js";
import type { Project } from "./project.js";

/** Hidden files that editors and file managers create and remove all the time. */
const LEFTOVER = /(^|\/)(\.DS_Store|\.#[^/]*|\.[^/]*\.sw[a-p])$/;

interface File {
  path: string;
  committed: { id: string } | null;
  current: { id: string; secret?: boolean } | null;
}

/** Whether a file that is gone may be a secret that lives on under another name. */
export function isMissed(project: Project, path: string): boolean {
  return project.isSecret(path) && !LEFTOVER.test(path);
}

const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => /\w/.test(line));

/** As in git's search for renames, half of the lines must be the same. */
async function resembling<T extends File>(project: Project, ids: string[], files: T[]): Promise<T[]> {
  if (ids.length === 0 || files.length === 0) return [];
  const { text } = await project.read(["cat-file", "--batch"], { input: `${ids.join("\n")}\n` });
  const known = new Set(linesOf(text));
  const found: T[] = [];
  for (const file of files) {
    const lines = linesOf((await orNull(readFile(join(project.root, file.path), "utf8"))) ?? "");
    if (lines.length > 0 && lines.filter((line) => known.has(line)).length * 2 >= lines.length)
      found.push(file);
  }
  return found;
}

/**
 * Those of `candidates` (small regular files) that may be a secret that was both renamed and edited.
 * `now` and `before` are the files that differ from the commit, at present and in the last snapshot.
 */
export async function findDisguised<T extends File>(
  project: Project,
  candidates: T[],
  now: File[],
  before: File[],
): Promise<T[]> {
  const presentIds = new Set(now.map(({ current }) => current?.id));
  const removed = now.flatMap(({ path, committed, current }) =>
    committed && !current && isMissed(project, path) ? [committed.id] : [],
  );
  // An uncommitted secret leaves no copy to compare with, so any new file may be it.
  let isOneLost = false;
  for (const { path, current } of before) {
    if (current && !presentIds.has(current.id) && (current.secret || isMissed(project, path)))
      isOneLost ||= !(await exists(join(project.root, path)));
  }
  const seen = new Map(before.map(({ path, current }) => [path, current]));
  const added = candidates.filter(({ committed }) => committed === null);
  return [
    ...added.filter(({ path }) => seen.get(path)?.secret || (isOneLost && !seen.get(path))),
    ...(await resembling(project, removed, added)),
  ];
}
