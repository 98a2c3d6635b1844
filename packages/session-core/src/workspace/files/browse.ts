import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, posix, relative } from "node:path";
import { ProtocolError } from "@ccgram/protocol";
import picomatch from "picomatch";
import type { FileEntry, FileListing } from "../../sessions.js";
import { byName, GENERATED_FOLDERS, orNull, refusal } from "../paths.js";
import type { Access } from "./access.js";
import { admit } from "./read.js";

const MAX_LISTED = 1000;
const MAX_SEARCHED_FOLDERS = 50_000;
const MAX_QUERY_LENGTH = 1024;

interface SearchLimits {
  searchDepth: number;
  maxResults: number;
}

async function visibleChildren(folder: string): Promise<Dirent[]> {
  const children = (await orNull(readdir(folder, { withFileTypes: true }))) ?? [];
  return children
    .filter((child) => !child.name.startsWith(".") && (child.isFile() || !GENERATED_FOLDERS.has(child.name)))
    .sort((a, b) => Number(b.isDirectory()) - Number(a.isDirectory()) || byName(a, b));
}

async function describe(access: Access, path: string): Promise<FileEntry | null> {
  const stats = (await orNull(admit(access, path)))?.stats;
  if (stats?.isDirectory()) return { path, type: "folder", size: 0 };
  return stats?.isFile() ? { path, type: "file", size: stats.size } : null;
}

export async function listFiles(access: Access, folder: string): Promise<FileListing> {
  const { real, stats } = await admit(access, folder);
  if (!stats.isDirectory()) throw refusal(`${folder} is not a folder.`);
  const entries: FileEntry[] = [];
  for (const child of await visibleChildren(real)) {
    const entry = await describe(access, relative(access.folder, join(real, child.name)));
    if (entry === null) continue;
    if (entries.length === MAX_LISTED) return { entries, truncated: true };
    entries.push(entry);
  }
  return { entries, truncated: false };
}

function matcher(query: string): (path: string) => boolean {
  if (/[*?[{]/.test(query)) return picomatch(query, { nocase: true, basename: !query.includes("/") });
  const wanted = query.toLowerCase();
  return (path) => (query.includes("/") ? path : posix.basename(path)).toLowerCase().includes(wanted);
}

/** Shallow files first. A query that names a refused file exactly is refused with the reason. */
export async function findFiles(access: Access, query: string, limits: SearchLimits): Promise<FileListing> {
  if (query.length > MAX_QUERY_LENGTH) throw refusal(`A search has at most ${MAX_QUERY_LENGTH} characters.`);
  const exact = await admit(access, query).catch((error: unknown) => {
    if (error instanceof ProtocolError) return error;
    throw error;
  });
  if (!(exact instanceof ProtocolError) && exact.stats.isFile()) {
    const path = relative(access.folder, exact.real);
    return { entries: [{ path, type: "file", size: exact.stats.size }], truncated: false };
  }
  const found = await search(access, matcher(query), limits);
  const isRefused = exact instanceof ProtocolError && exact.code === "invalid_request";
  if (isRefused && found.entries.length === 0) throw exact;
  return found;
}

async function search(
  access: Access,
  matches: (path: string) => boolean,
  limits: SearchLimits,
): Promise<FileListing> {
  const entries: FileEntry[] = [];
  const queue = [{ prefix: "", depth: 0 }];
  for (const [visited, { prefix, depth }] of queue.entries()) {
    if (visited === MAX_SEARCHED_FOLDERS) return { entries, truncated: true };
    for (const child of await visibleChildren(join(access.folder, prefix))) {
      const path = prefix + child.name;
      if (child.isDirectory()) {
        const isOpen =
          depth < limits.searchDepth && !(await access.objection(join(access.folder, path), true));
        if (isOpen) queue.push({ prefix: `${path}/`, depth: depth + 1 });
        continue;
      }
      const entry = matches(path) ? await describe(access, path) : null;
      if (entry?.type !== "file") continue;
      if (entries.length === limits.maxResults) return { entries, truncated: true };
      entries.push(entry);
    }
  }
  return { entries, truncated: false };
}
