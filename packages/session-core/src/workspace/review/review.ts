import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ProtocolError, type Changes, type DiffScope, type Patch } from "@ccgram/protocol";
import { sha256 } from "../../digest.js";
import type { Logger } from "../../ports/index.js";
import { SerialByKey } from "../../scheduling/serial.js";
import type { Git } from "../git.js";
import { changedFiles, compare, patchOf } from "./compare.js";
import { loadHistory, removeIdleStores, saveHistory, withComparison, type History } from "./history.js";
import { openProject, required, type Project } from "./project.js";
import { rewind, takeSnapshot, type Snapshot } from "./snapshot.js";

const REPLY_HEAD_START_MS = 25;

export interface Review {
  /** `atMs` is when the turn began, if that was before this call. Repeating it within a turn does nothing. */
  turnStarted(sessionId: string, atMs?: number): void;
  turnEnded(sessionId: string): void;
  changes(sessionId: string, scope: DiffScope): Promise<Changes>;
  patch(sessionId: string, revision: string, path: string): Promise<Patch>;
  /** Deletes the session's snapshots. */
  forget(sessionId: string): void;
  /** Waits for the snapshots under way. */
  close(): Promise<void>;
}

interface ReviewOptions {
  git: Git;
  stateDirectory: string;
  logger: Logger;
  folderOf(sessionId: string): Promise<string>;
}

/** Newest first. */
function snapshotsOf({ start, end }: History): Snapshot[] {
  return [end, start].filter((snapshot) => snapshot !== null);
}

export function createReview(options: ReviewOptions): Review {
  const { git, stateDirectory, logger } = options;
  const stores = join(stateDirectory, "review");
  const jobs = new SerialByKey();
  let swept: Promise<void> | undefined;
  let isClosed = false;

  /** One job at a time for each session, in the order asked. */
  function enqueue<T>(sessionId: string, job: (store: string) => Promise<T>): Promise<T> {
    swept ??= removeIdleStores(stores).catch((err: unknown) =>
      logger.warn({ err }, "Old snapshots were not removed"),
    );
    const store = join(stores, sha256(sessionId).slice(0, 24));
    return jobs.run(sessionId, async () => {
      await swept;
      return job(store);
    });
  }

  async function open(sessionId: string, store: string): Promise<Project | null> {
    return openProject(git, await options.folderOf(sessionId), { store, stateDirectory });
  }

  function inBackground(sessionId: string, job: (store: string) => Promise<void>): void {
    if (isClosed) return;
    enqueue(sessionId, job).catch((err: unknown) =>
      logger.warn({ err, sessionId }, "A turn's snapshot failed"),
    );
  }

  function record(
    sessionId: string,
    next: (project: Project, history: History) => Promise<Partial<History>>,
  ): void {
    inBackground(sessionId, async (store) => {
      // Starting a process holds the event loop for milliseconds, so let the reply go out first.
      await sleep(REPLY_HEAD_START_MS);
      const project = await open(sessionId, store);
      if (project === null) return;
      const history = await loadHistory(store, project.folder);
      // After a failure, an older turn must not pass for this one.
      let turn: Partial<History> = { start: null, end: null };
      try {
        turn = await next(project, history);
      } finally {
        await saveHistory(store, { ...history, ...turn });
      }
    });
  }

  return {
    turnStarted(sessionId, atMs = Date.now()) {
      record(sessionId, async (project, history) => {
        if (history.start !== null && history.end === null) return {};
        const earlier = snapshotsOf(history);
        return {
          start: await rewind(project, await takeSnapshot(project, earlier), atMs, earlier),
          end: null,
        };
      });
    },
    turnEnded(sessionId) {
      record(sessionId, async (project, history) => {
        const end = await takeSnapshot(project, snapshotsOf(history));
        if (history.end === null) return { end };
        // Either the same end was reported twice, or the turn was too short for its start to be seen.
        const { files } = await compare(project, history.end, end);
        return files.length === 0 ? {} : { start: history.end, end };
      });
    },
    changes: (sessionId, wanted) =>
      enqueue(sessionId, async (store) => {
        const project = required(await open(sessionId, store));
        const history = await loadHistory(store, project.folder);
        const turnStart = wanted === "turn" ? history.start : null;
        const end = (turnStart && history.end) ?? (await takeSnapshot(project, snapshotsOf(history)));
        const comparison = await compare(project, turnStart ?? { ...end, entries: [] }, end);
        await saveHistory(store, await withComparison(project, history, comparison));
        const { revision, truncated } = comparison;
        return {
          scope: turnStart ? "turn" : "tree",
          revision,
          files: changedFiles(project, comparison),
          truncated,
        };
      }),
    patch: (sessionId, revision, path) =>
      enqueue(sessionId, async (store) => {
        const project = required(await open(sessionId, store));
        const { comparisons } = await loadHistory(store, project.folder);
        const comparison = comparisons.find((each) => each.revision === revision);
        if (!comparison)
          throw new ProtocolError("not_found", "This list of changes is too old. Ask for a new one.");
        return patchOf(project, comparison, path);
      }),
    forget: (sessionId) => inBackground(sessionId, (store) => rm(store, { recursive: true, force: true })),
    async close() {
      isClosed = true;
      await jobs.idle();
    },
  };
}
