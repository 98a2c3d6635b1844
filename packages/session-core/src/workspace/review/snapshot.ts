import { accessSync, constants, lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { pacer } from "../../scheduling/pace.js";
import { fields } from "../git.js";
import { orNull } from "../paths.js";
import { findDisguised } from "./disguises.js";
import type { Project } from "./project.js";

/** Past these, a file is still seen to change, but has no patch. */
const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_SNAPSHOT_BYTES = 32 * 1024 * 1024;
const MAX_KEPT_FILES = 2000;
const MAX_PATHS = 10_000;
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/;

/** Without `kept`, `id` only tells versions apart: git holds no such content. */
const Version = z.object({
  mode: z.string(),
  id: z.string(),
  kept: z.boolean(),
  /** It may be a secret under a new name. */
  secret: z.boolean().optional(),
});
export type Version = z.infer<typeof Version>;

const Entry = z.object({
  path: z.string(),
  committed: Version.nullable(),
  current: Version.nullable(),
  changedAtMs: z.number(),
});
type Entry = z.infer<typeof Entry>;

/** A working tree, as a commit and the files that differ from it. Its cost follows the latter alone. */
export const Snapshot = z.object({
  folder: z.string(),
  commit: z.string().nullable(),
  entries: z.array(Entry),
  truncated: z.boolean(),
});
export type Snapshot = z.infer<typeof Snapshot>;

/** Null for an absent file or a submodule. */
export function gitVersion(mode = "", id = ""): Version | null {
  return /^1[02]0/.test(mode) ? { mode, id, kept: true } : null;
}

/** The contents that are known under a secret's name, and so stay secret under any other. */
export function secretIds(
  project: Project,
  entries: Pick<Entry, "path" | "committed" | "current">[],
): Set<string> {
  const versions = entries
    .filter(({ path }) => project.isSecret(path))
    .flatMap((each) => [each.committed, each.current]);
  return new Set(
    versions.flatMap((version) => (version && !EMPTY_BLOB.test(version.id) ? [version.id] : [])),
  );
}

async function readStatus(project: Project): Promise<{ snapshot: Snapshot; present: Set<string> }> {
  const flags = [
    "--porcelain=v2",
    "-z",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--ignore-submodules=all",
  ];
  const status = await project.read([
    "status",
    ...flags,
    "--untracked-files=all",
    "--",
    project.prefix || ".",
  ]);
  const committed = new Map<string, Version | null>();
  const present = new Set<string>();
  let commit: string | null = null;
  for (const line of fields(status.text)) {
    const words = line.split(" ");
    if (words[0] === "1" || words[0] === "u") {
      // In a conflict, stage 2 is the checked-out commit.
      const [mode, id, modeOnDisk, pathStart] =
        words[0] === "1" ? ([3, 6, 5, 8] as const) : ([4, 8, 6, 10] as const);
      const path = words.slice(pathStart).join(" ");
      committed.set(path, gitVersion(words[mode], words[id]));
      if (gitVersion(words[modeOnDisk])) present.add(path);
    } else if (words[0] === "?" && !line.endsWith("/")) {
      const path = line.slice(2);
      committed.set(path, committed.get(path) ?? null);
      present.add(path);
    } else if (words[1] === "branch.oid" && words[2] !== "(initial)") {
      commit = words[2] ?? null;
    }
  }
  const entries = [...committed]
    .slice(0, MAX_PATHS)
    .map(([path, version]) => ({ path, committed: version, current: null, changedAtMs: 0 }));
  const truncated = status.truncated || committed.size > MAX_PATHS;
  return { snapshot: { folder: project.folder, commit, entries, truncated }, present };
}

/** Git has just looked at these files, so a synchronous call is several times quicker than the thread pool. */
function statsOf(path: string): Stats | null {
  try {
    return lstatSync(path);
  } catch {
    return null;
  }
}

/** For a missing file, when the nearest folder above it last changed. */
function changedAtMs(path: string): number {
  return statsOf(path)?.ctimeMs ?? changedAtMs(dirname(path));
}

async function hash(project: Project, entries: Entry[], kept: boolean): Promise<void> {
  if (entries.length === 0) return;
  const listing = await project.write(
    {
      args: ["update-index", "--add", "--remove", ...(kept ? [] : ["--info-only"]), "-z", "--stdin"],
      input: entries.map(({ path }) => `${path}\0`).join(""),
    },
    { args: ["ls-files", "--stage", "-z"] },
  );
  const hashed = new Map(
    fields(listing).map((line) => [line.slice(line.indexOf("\t") + 1), line.split(" ", 2)]),
  );
  for (const entry of entries) {
    const version = gitVersion(...(hashed.get(entry.path) ?? []));
    entry.current = version && { ...version, kept };
  }
}

function isReadable(file: string, stats: Stats): boolean {
  if (!stats.isFile()) return stats.isSymbolicLink();
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** `earlier` snapshots tell which contents are secret, even if their files have since been renamed. */
export async function takeSnapshot(project: Project, earlier: Snapshot[]): Promise<Snapshot> {
  const { snapshot, present } = await readStatus(project);
  const small: Entry[] = [];
  const links = new Set<Entry>();
  let room = MAX_SNAPSHOT_BYTES;
  const pace = pacer();
  for (const entry of snapshot.entries) {
    await pace();
    const file = join(project.root, entry.path);
    const stats = present.has(entry.path) ? statsOf(file) : null;
    if (stats === null) continue;
    const fits = stats.size <= Math.min(MAX_FILE_BYTES, room) && small.length < MAX_KEPT_FILES;
    if (fits && isReadable(file, stats)) {
      room -= stats.size;
      small.push(entry);
      if (stats.isSymbolicLink()) links.add(entry);
    } else {
      entry.current = { mode: "100644", id: `${stats.size}:${stats.mtimeMs}`, kept: false };
    }
  }
  const isSecret = ({ path }: Entry): boolean => project.isSecret(path);
  await hash(project, small.filter(isSecret), false);
  const secrets = secretIds(
    project,
    [snapshot, ...earlier].flatMap(({ entries }) => entries),
  );
  const ordinary = small.filter((entry) => !isSecret(entry));
  // Where secrets are about, learn each file's id before its content is stored.
  const before = earlier[0]?.entries ?? [];
  if (secrets.size > 0 || before.some(({ current }) => current?.secret)) {
    await hash(project, ordinary, false);
    const files = ordinary.filter((entry) => !links.has(entry));
    const copies = ordinary.filter(({ current }) => secrets.has(current?.id ?? ""));
    for (const { current } of [...copies, ...(await findDisguised(project, files, snapshot.entries, before))])
      if (current) current.secret = true;
  }
  await hash(
    project,
    ordinary.filter(({ current }) => !current?.secret),
    true,
  );
  // Read last, so that an edit made while the files were stored is seen to be late.
  for (const entry of snapshot.entries) {
    entry.changedAtMs = changedAtMs(join(project.root, entry.path));
    await pace();
  }
  return snapshot;
}

/**
 * A snapshot takes a moment, in which the agent may already edit or commit. This puts what changed after
 * `timeMs` back as it was last seen before, so that in doubt a turn shows too much and never too little.
 */
export async function rewind(
  project: Project,
  snapshot: Snapshot,
  timeMs: number,
  earlier: Snapshot[],
): Promise<Snapshot> {
  const isLate = (changedMs: number): boolean => changedMs >= timeMs - CLOCK_SLACK_MS;
  let { commit } = snapshot;
  const headLog = statsOf(join(project.gitDirectory, "logs/HEAD"));
  if (headLog !== null && isLate(headLog.mtimeMs)) {
    commit = (await orNull(project.read(["rev-parse", "--verify", "HEAD@{1}"])))?.text.trim() ?? null;
  }
  const entries = new Map(
    snapshot.entries.filter((each) => !isLate(each.changedAtMs)).map((each) => [each.path, each]),
  );
  const settled = new Set(entries.keys());
  const stillLate = (path: string): boolean => !settled.has(path);
  const pace = pacer();
  for (const { entries: before } of earlier.filter((each) => each.commit === commit)) {
    const late = new Set<string>();
    for (const entry of before.filter(({ path }) => stillLate(path))) {
      await pace();
      if (isLate(entry.changedAtMs)) late.add(entry.path);
      else if (isLate(changedAtMs(join(project.root, entry.path)))) entries.set(entry.path, entry);
    }
    // An older snapshot only speaks for the files that this one also saw too late.
    for (const { path } of earlier.flatMap((each) => each.entries)) if (!late.has(path)) settled.add(path);
  }
  return { ...snapshot, commit, entries: [...entries.values()] };
}
