import { rmSync, statSync } from "node:fs";
import { readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { pacer } from "../../scheduling/pace.js";
import { fields } from "../git.js";
import { orNull } from "../paths.js";
import { Comparison } from "./compare.js";
import type { Project } from "./project.js";
import { Snapshot } from "./snapshot.js";

const MAX_COMPARISONS = 20;
/** Older comparisons are dropped while a session's objects take more than this. */
const MAX_STORE_BYTES = 64 * 1024 * 1024;
const MAX_IDLE_MS = 14 * 24 * 60 * 60_000;

const History = z.object({
  start: Snapshot.nullable(),
  /** Null while the turn runs. */
  end: Snapshot.nullable(),
  /** Newest first, each with every object that its patches need. */
  comparisons: z.array(Comparison),
});
export type History = z.infer<typeof History>;

/** What is damaged, or was taken in another folder, counts as never seen. */
export async function loadHistory(store: string, folder: string): Promise<History> {
  const saved = await orNull(
    readFile(join(store, "history.json"), "utf8").then((text) => History.parse(JSON.parse(text))),
  );
  const turn = saved && (saved.start ?? saved.end)?.folder === folder ? saved : { start: null, end: null };
  return { ...turn, comparisons: saved?.comparisons.filter((each) => each.folder === folder) ?? [] };
}

export async function withComparison(
  project: Project,
  history: History,
  comparison: Comparison,
): Promise<History> {
  const objects = [...comparison.objects, ...comparison.trees];
  for (const tree of comparison.trees) {
    const { text } = await project.read(["ls-tree", "-r", "-d", "-z", tree]);
    objects.push(...fields(text).map((line) => line.split(/\s/)[2] ?? ""));
  }
  const others = history.comparisons.filter(({ revision }) => revision !== comparison.revision);
  return { ...history, comparisons: [{ ...comparison, objects }, ...others].slice(0, MAX_COMPARISONS) };
}

/** Saves it, and deletes every object that it does not need. */
export async function saveHistory(store: string, history: History): Promise<void> {
  const stored = new Map<string, { file: string; size: number }>();
  const pace = pacer();
  for (const name of await readdir(join(store, "objects"), { recursive: true })) {
    const file = join(store, "objects", name);
    if (name.includes("/")) stored.set(name.replace("/", ""), { file, size: statSync(file).size });
    await pace();
  }
  const needed = new Set(
    [history.start, history.end].flatMap((each) => each?.entries ?? []).map(({ current }) => current?.id),
  );
  const comparisons: Comparison[] = [];
  for (const comparison of history.comparisons) {
    const all = new Set([...needed, ...comparison.objects]);
    const bytes = [...all].reduce((sum, id) => sum + (stored.get(id ?? "")?.size ?? 0), 0);
    if (comparisons.length > 0 && bytes > MAX_STORE_BYTES) break;
    for (const id of comparison.objects) needed.add(id);
    comparisons.push(comparison);
  }
  const file = join(store, "history.json");
  await writeFile(`${file}.new`, JSON.stringify({ ...history, comparisons }), { mode: 0o600 });
  await rename(`${file}.new`, file);
  for (const [id, object] of stored) {
    if (!needed.has(id)) rmSync(object.file, { force: true });
    await pace();
  }
}

export async function removeIdleStores(parent: string): Promise<void> {
  for (const name of (await orNull(readdir(parent))) ?? []) {
    const store = join(parent, name);
    if (Date.now() - (await stat(store)).mtimeMs > MAX_IDLE_MS)
      await rm(store, { recursive: true, force: true });
  }
}
