import { basename, join } from "node:path";
import * as z from "zod";
import { lenient } from "../shared/entries.js";
import { readRecords } from "../shared/files.js";
import { newestFiles, type DatedFile } from "../shared/past.js";
import type { Candidate } from "../shared/screen-proof.js";

const Meta = z.object({
  type: z.literal("session_meta"),
  payload: z.object({
    id: z.string(),
    cwd: z.string(),
    originator: z.string().catch(""),
    /** An object for a subagent, and `vscode` for a terminal that is a client of the background daemon. */
    source: lenient(z.unknown()),
    thread_source: z.string().catch("user"),
  }),
});

export interface Thread {
  id: string;
  cwd: string;
  /** Someone typed into it in a terminal: it is not `codex exec`, a subagent or an editor's. */
  isInteractive: boolean;
  isOnDaemon: boolean;
}

export interface Rollouts {
  thread(path: string): Promise<Thread | null>;
  /** Newest first. A resumed thread stays in the folder of the day that it began. */
  files(folder: string, reach: "recent" | "all"): Promise<DatedFile[]>;
  /** The interactive threads among `files`, by their first line. */
  candidates(files: readonly DatedFile[], test: (thread: Thread) => boolean): Promise<Candidate[]>;
}

const DAY_MS = 86_400_000;
const MAX_REMEMBERED = 4096;

/** Yesterday's, today's and tomorrow's by UTC, since the agent names them by its own time zone. */
export function recentDays(): string[] {
  return [-1, 0, 1].map((days) =>
    new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10).replaceAll("-", "/"),
  );
}

export function holdsThread(file: DatedFile, idPrefix: string): boolean {
  return basename(file.path).includes(`-${idPrefix}`);
}

export function createRollouts(): Rollouts {
  // A first line never changes, and holds the whole system prompt.
  const threads = new Map<string, Thread>();

  async function thread(path: string): Promise<Thread | null> {
    const known = threads.get(path);
    if (known) return known;
    const meta = Meta.safeParse((await readRecords(path, "head", 128 * 1024))[0]).data?.payload;
    if (!meta) return null;
    const found = {
      id: meta.id,
      cwd: meta.cwd,
      isInteractive:
        meta.thread_source === "user" &&
        typeof meta.source !== "object" &&
        meta.source !== "exec" &&
        !/exec|vscode|desktop|sdk/i.test(meta.originator),
      isOnDaemon: meta.source === "vscode",
    };
    if (threads.size >= MAX_REMEMBERED) threads.clear();
    threads.set(path, found);
    return found;
  }

  return {
    thread,
    files: (folder, reach) =>
      newestFiles(
        folder,
        (reach === "all" ? ["**"] : recentDays()).map((day) => join(day, "rollout-*.jsonl")),
      ),
    async candidates(files, test) {
      const found: Candidate[] = [];
      for (const file of files) {
        const head = await thread(file.path);
        if (head?.isInteractive && test(head)) found.push({ ...file, id: head.id });
      }
      return found;
    },
  };
}
