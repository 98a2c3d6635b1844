import { relative } from "node:path";
import { ChangedFile, ProtocolError, type Patch } from "@ccgram/protocol";
import * as z from "zod";
import { sha256 } from "../../digest.js";
import { fields } from "../git.js";
import { refusal } from "../paths.js";
import { isMissed } from "./disguises.js";
import type { Project } from "./project.js";
import { gitVersion, secretIds, type Snapshot, type Version } from "./snapshot.js";

const MAX_FILES = 1000;
const MAX_PATCH_BYTES = 1024 * 1024;
const DIFF = ["diff-tree", "-r", "--no-ext-diff", "--no-textconv", "--no-color"];

export const Comparison = z.object({
  revision: z.string(),
  folder: z.string(),
  /** Two trees that hold the changed files alone. */
  trees: z.tuple([z.string(), z.string()]),
  objects: z.array(z.string()),
  /** With paths from the repository's root. */
  files: z.array(ChangedFile.extend({ kept: z.boolean() })),
  truncated: z.boolean(),
});
export type Comparison = z.infer<typeof Comparison>;
type ComparedFile = Comparison["files"][number];

interface Pair {
  path: string;
  before: Version | null;
  after: Version | null;
}

async function writeTree(project: Project, pairs: Pair[], side: "before" | "after"): Promise<string> {
  const input = pairs.map(({ path, [side]: version }) =>
    version ? `${version.mode} ${version.id}\t${path}\0` : "",
  );
  const tree = await project.write(
    { args: ["update-index", "-z", "--index-info"], input: input.join("") },
    { args: ["write-tree", "--missing-ok"] },
  );
  return tree.trim();
}

async function pairUp(project: Project, start: Snapshot, end: Snapshot): Promise<Pair[]> {
  const pairs = new Map<string, Pair>();
  for (const { path, committed } of [...start.entries, ...end.entries]) {
    pairs.set(path, { path, before: committed, after: committed });
  }
  if (start.commit !== end.commit) {
    const empty = await writeTree(project, [], "before");
    const commits = [start.commit ?? empty, end.commit ?? empty];
    const { text } = await project.read([
      ...DIFF,
      "-z",
      "--no-renames",
      ...commits,
      "--",
      project.prefix || ".",
    ]);
    for (const [, oldMode, newMode, oldId, newId, path = ""] of text.matchAll(
      /:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g,
    )) {
      pairs.set(path, { path, before: gitVersion(oldMode, oldId), after: gitVersion(newMode, newId) });
    }
  }
  for (const [side, snapshot] of [
    ["before", start],
    ["after", end],
  ] as const) {
    for (const { path, current } of snapshot.entries) {
      const pair = pairs.get(path);
      if (pair) pair[side] = current;
    }
  }
  return [...pairs.values()];
}

function describe({ path, before, after }: Pair): ComparedFile {
  const change = before === null ? "added" : after === null ? "deleted" : "modified";
  return {
    path,
    previousPath: null,
    change,
    added: 0,
    removed: 0,
    binary: false,
    withheld: false,
    kept: false,
  };
}

async function countLines(
  project: Project,
  trees: string[],
  pairs: Map<string, Pair>,
): Promise<ComparedFile[]> {
  const rows = fields((await project.read([...DIFF, "-z", "--numstat", "--find-renames", ...trees])).text);
  const files: ComparedFile[] = [];
  for (let row = rows.shift(); row !== undefined; row = rows.shift()) {
    const [added, removed, ...name] = row.split("\t");
    // A rename has no name in its row; the two paths follow it.
    const [previousPath = null, path = ""] = name.join("\t") ? [null, name.join("\t")] : rows.splice(0, 2);
    const pair = pairs.get(path ?? "");
    if (pair === undefined) continue;
    const counts = { added: Number(added) || 0, removed: Number(removed) || 0, binary: added === "-" };
    files.push({
      ...describe(pair),
      ...counts,
      kept: true,
      ...(previousPath && { previousPath, change: "renamed" }),
    });
  }
  return files;
}

export async function compare(project: Project, start: Snapshot, end: Snapshot): Promise<Comparison> {
  const all = await pairUp(project, start, end);
  const changed = all.filter(({ before, after }) => before?.id !== after?.id || before?.mode !== after?.mode);
  const secrets = secretIds(
    project,
    all.map(({ path, before, after }) => ({ path, committed: before, current: after })),
  );
  const isSecret = (pair?: Pair): boolean =>
    pair !== undefined &&
    (project.isSecret(pair.path) ||
      [pair.before, pair.after].some((version) => version?.secret || secrets.has(version?.id ?? "")));
  const isRemovedSecret = (pair: Pair): boolean => pair.after === null && isSecret(pair);

  // A removed secret is compared even past the limit, so that its new name is recognised.
  const pairs = changed.filter((pair, index) => index < MAX_FILES || isRemovedSecret(pair));
  const byPath = new Map(pairs.map((pair) => [pair.path, pair]));
  const isKept = ({ before, after }: Pair): boolean => before?.kept !== false && after?.kept !== false;
  const kept = pairs.filter(isKept);
  const trees: [string, string] = [
    await writeTree(project, kept, "before"),
    await writeTree(project, kept, "after"),
  ];
  const files = [
    ...(await countLines(project, trees, byPath)),
    ...pairs.filter((pair) => !isKept(pair)).map(describe),
  ];

  // An uncommitted secret has no copy to compare with. If it vanished, any new file may be it.
  const presentIds = new Set(changed.map(({ after }) => after?.id));
  const hasLostSecret = pairs.some(
    (pair) =>
      pair.after === null &&
      isMissed(project, pair.path) &&
      !isKept(pair) &&
      !presentIds.has(pair.before?.id),
  );
  for (const file of files) {
    file.withheld =
      isSecret(byPath.get(file.path)) ||
      isSecret(byPath.get(file.previousPath ?? "")) ||
      (hasLostSecret && file.change === "added");
  }
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    revision: sha256(JSON.stringify([project.folder, trees, files])).slice(0, 16),
    folder: project.folder,
    trees,
    objects: kept.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat()),
    files,
    truncated: start.truncated || end.truncated || changed.length > pairs.length,
  };
}

/** With paths from the session's folder. */
export function changedFiles(project: Project, comparison: Comparison): ChangedFile[] {
  const local = (path: string): string => relative(`/${project.prefix}`, `/${path}`);
  return comparison.files.map((file) =>
    ChangedFile.parse({
      ...file,
      path: local(file.path),
      previousPath: file.previousPath && local(file.previousPath),
    }),
  );
}

export async function patchOf(project: Project, comparison: Comparison, path: string): Promise<Patch> {
  const file = comparison.files[changedFiles(project, comparison).findIndex((each) => each.path === path)];
  if (file === undefined) throw new ProtocolError("not_found", `${path} is not among these changes.`);
  const paths = file.previousPath === null ? [file.path] : [file.previousPath, file.path];
  if (file.withheld || paths.some((each) => project.isSecret(each))) {
    throw refusal(`The patch of ${path} is withheld, because the file may hold a secret.`);
  }
  if (!file.kept)
    throw refusal(`${path} has no patch: the file is over 2 MB, or too many files have changed.`);
  const relativeTo = project.prefix ? [`--relative=${project.prefix}/`] : [];
  // A file that replaced a folder shares its path with all that was in it, secrets included.
  const pathspecs = paths.flatMap((each) => [
    `:(literal)${each}`,
    `:(exclude,glob)${each.replace(/[\\*?[]/g, "\\$&")}/**`,
  ]);
  const { text, truncated } = await project.read(
    [...DIFF, "--patch", "--find-renames", ...relativeTo, ...comparison.trees, "--", ...pathspecs],
    { maxBytes: MAX_PATCH_BYTES, env: { GIT_LITERAL_PATHSPECS: "0" } },
  );
  return { path, text, truncated };
}
