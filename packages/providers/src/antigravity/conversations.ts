import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { PastConversation } from "@ccgram/protocol";
import type { LocateContext, Located, PastQuery } from "@ccgram/session-core/ports";
import * as z from "zod";
import { flagValue } from "../shared/argv.js";
import { readRecords } from "../shared/files.js";
import { firstPrompt, listPast, newestFiles } from "../shared/past.js";
import { plainRows } from "../shared/rows.js";
import { createScreenProof, writtenSinceStart, type Candidate } from "../shared/screen-proof.js";
import { antigravityTranscript } from "./transcript.js";

const TRANSCRIPT = ".system_generated/logs/transcript.jsonl";
const WORKSPACE_KEY = /^(cwd|directorypath|workspace|directory)$/i;
const WORKSPACE_RECORDS = 30;
/** An interrupt may leave no record, so a turn that has been silent for this long counts as over. */
const SILENCE_MS = 60_000;

const Fields = z.record(z.string(), z.unknown()).catch({});

function idOf(path: string): string {
  return basename(join(path, "../../.."));
}

async function list(roots: readonly string[]): Promise<Candidate[]> {
  const files = await Promise.all(roots.map((root) => newestFiles(root, `*/${TRANSCRIPT}`)));
  return files
    .flat()
    .map((file) => ({ ...file, id: idOf(file.path) }))
    .sort((a, b) => b.modifiedMs - a.modifiedMs);
}

function workspaceOf(records: readonly unknown[]): string | null {
  const fields = records
    .slice(0, WORKSPACE_RECORDS)
    .flatMap((record) => Object.entries(Fields.parse(record)));
  for (const [key, value] of fields) {
    if (!WORKSPACE_KEY.test(key) || typeof value !== "string") continue;
    if (value.startsWith("/")) return resolve(value);
    if (value.startsWith("file://")) {
      try {
        return resolve(fileURLToPath(value));
      } catch {
        // Not a local path, but the next key may still name the folder.
      }
    }
  }
  return null;
}

export async function pastConversations(
  roots: readonly string[],
  query: PastQuery,
): Promise<PastConversation[]> {
  return listPast("antigravity", await list(roots), query, async (path) => {
    const records = await readRecords(path, "head");
    const [directory, summary] = [workspaceOf(records), firstPrompt(records, antigravityTranscript)];
    return directory && summary ? { id: idOf(path), directory, summary } : null;
  });
}

export function createLocator(roots: readonly string[]): (context: LocateContext) => Promise<Located> {
  const proveByScreen = createScreenProof({
    format: antigravityTranscript,
    chatRows: (text) => plainRows({ text }),
    promptMarker: /^ ?[>❯›] /,
    banner: null,
    advice: "Send a message that no other Antigravity window shows.",
  });

  async function prove(context: LocateContext): Promise<Omit<Located, "state">> {
    const { native, current, processes } = context;
    if (native?.kind === "id" && current?.id === native.value) return { conversation: current };
    const files = await list(roots);
    const id = native?.kind === "id" ? native.value : flagValue(processes[0]?.argv ?? [], "--conversation");
    const named = files.find((file) => file.id === id);
    if (named && (native || !current)) return { conversation: { id: named.id, path: named.path } };

    const recent: Candidate[] = [];
    for (const file of writtenSinceStart(files, context)) {
      const workspace = workspaceOf(await readRecords(file.path, "head", 64 * 1024));
      if ((workspace ?? context.cwd) === context.cwd) recent.push(file);
    }
    const verdict = await proveByScreen(context, { cue: "", isWorking: false, recent });
    return { ...verdict, watch: [...roots, ...recent.map(({ path }) => path)] };
  }

  return async (context) => {
    const proved = await prove(context);
    const file = proved.conversation && (await stat(proved.conversation.path).catch(() => null));
    const isSilent = file !== null && Date.now() - file.mtimeMs > SILENCE_MS;
    return { ...proved, state: isSilent && !context.native ? "idle" : null };
  };
}
