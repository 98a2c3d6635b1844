import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { FolderListing } from "@ccgram/protocol";
import { byName, exists, expandHome, GENERATED_FOLDERS, orNull, refusal } from "./paths.js";

const BADGES = [".git", "pyproject.toml", "Cargo.toml", "go.mod", "package.json", "Makefile"];
const MAX_FOLDERS = 1000;
/** Deep enough for `~/src/github.com/owner/project`. */
const PROJECT_DEPTH = 4;
const MAX_VISITED_FOLDERS = 5000;
/** Reading these in a macOS home folder is slow, or raises a privacy dialog at the desk. */
const MEDIA_FOLDERS = new Set(["Library", "Applications", "Movies", "Music", "Pictures"]);

export interface FolderOptions {
  home: string;
  /** Default: `~/Workspace` if it exists, else `~`. */
  projectRoots?: readonly string[];
  showHiddenFolders?: boolean;
}

async function isFolder(path: string): Promise<boolean> {
  return (await orNull(stat(path)))?.isDirectory() ?? false;
}

export async function resolveDirectory(path: string, home: string): Promise<string> {
  const expanded = expandHome(path, home);
  if (!isAbsolute(expanded)) throw refusal(`${path} is not a full path. Start it with / or ~/.`);
  if (!(await isFolder(expanded))) throw refusal(`There is no folder ${path}.`);
  return realpath(expanded);
}

async function roots({ home, projectRoots }: FolderOptions): Promise<string[]> {
  const found: string[] = [];
  for (const root of projectRoots?.length ? projectRoots : ["~/Workspace"]) {
    const path = resolve(home, expandHome(root, home));
    if (await isFolder(path)) found.push(path);
  }
  return found.length > 0 ? found : [home];
}

async function subfolders(path: string, showHidden = false): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true });
  const found: string[] = [];
  for (const entry of entries.filter((each) => !each.isFile()).sort(byName)) {
    if (entry.name.startsWith(".") && !showHidden) continue;
    const child = join(path, entry.name);
    if (entry.isDirectory() || (await isFolder(child))) found.push(child);
  }
  return found;
}

export async function listFolders(options: FolderOptions, wanted?: string): Promise<FolderListing> {
  const path = await resolveDirectory(wanted ?? (await roots(options))[0] ?? options.home, options.home);
  const children = await orNull(subfolders(path, options.showHiddenFolders));
  if (children === null) throw refusal(`The folder ${path} cannot be read.`);
  const folders = await Promise.all(
    children.slice(0, MAX_FOLDERS).map(async (child) => {
      const present = await Promise.all(BADGES.map((badge) => exists(join(child, badge))));
      return { name: basename(child), path: child, badges: BADGES.filter((_, index) => present[index]) };
    }),
  );
  const parent = dirname(path) === path ? null : dirname(path);
  return { path, parent, folders, truncated: children.length > MAX_FOLDERS };
}

async function checkouts(options: FolderOptions): Promise<string[]> {
  const found = new Set<string>();
  let level = await roots(options);
  let room = MAX_VISITED_FOLDERS;
  for (let depth = 0; depth <= PROJECT_DEPTH; depth++) {
    level = level.slice(0, room);
    room -= level.length;
    const below = await Promise.all(
      level.map(async (folder) => {
        if (await exists(join(folder, ".git"))) {
          found.add(await realpath(folder));
          // A root can be a checkout itself, as a home folder with dotfiles is.
          if (depth > 0) return [];
        }
        const name = basename(folder);
        const isSkipped =
          GENERATED_FOLDERS.has(name) || MEDIA_FOLDERS.has(name) || name.endsWith(".worktrees");
        if (depth === PROJECT_DEPTH || (depth > 0 && isSkipped)) return [];
        return (await orNull(subfolders(folder))) ?? [];
      }),
    );
    level = below.flat();
  }
  return [...found].sort();
}

export async function findProjects(options: FolderOptions, query: string): Promise<string[]> {
  if (query === "") return [];
  if (query === "~" || query.includes("/")) {
    const paths = (await roots(options)).map((root) => resolve(root, expandHome(query, options.home)));
    const found = await Promise.all(paths.map((path) => orNull(resolveDirectory(path, options.home))));
    return [...new Set(found.filter((path) => path !== null))];
  }
  const all = await checkouts(options);
  const wanted = query.toLowerCase();
  const tests: ((name: string) => boolean)[] = [
    (name) => name === query,
    (name) => name.toLowerCase() === wanted,
    (name) => name.toLowerCase().startsWith(wanted),
    (name) => name.toLowerCase().includes(wanted),
  ];
  return (
    tests.map((test) => all.filter((path) => test(basename(path)))).find((found) => found.length > 0) ?? []
  );
}
