import { basename, join } from "node:path";
import type { PastConversation } from "@ccgram/protocol";
import type { PastQuery } from "@ccgram/session-core/ports";
import * as z from "zod";
import { listOf } from "../shared/entries.js";
import { readRecords } from "../shared/files.js";
import { firstPrompt, listPast, newestFiles } from "../shared/past.js";
import { agentFolder } from "../shared/settings.js";
import { piTranscript } from "./transcript.js";

type Variable = (name: string) => string | undefined;

export function piFolder(home: string, variable: Variable): string {
  return agentFolder(home, variable("PI_CODING_AGENT_DIR"), ".pi/agent");
}

/** Where the transcripts of a working directory are, or with none those of all. */
export function transcriptsOf(
  home: string,
  variable: Variable,
  cwd?: string,
): { folder: string; pattern: string } {
  const chosen = variable("PI_CODING_AGENT_SESSION_DIR");
  if (chosen) return { folder: agentFolder(home, chosen, ""), pattern: "*.jsonl" };
  const root = join(piFolder(home, variable), "sessions");
  if (cwd === undefined) return { folder: root, pattern: "*/*.jsonl" };
  return { folder: join(root, `--${cwd.replace(/^\//, "").replace(/[/\\:]/g, "-")}--`), pattern: "*.jsonl" };
}

/** A file is named `<time>_<id>.jsonl`. */
export function idOf(path: string): string {
  return basename(path, ".jsonl").replace(/^[^_]*_/, "");
}

const Header = z.object({ type: z.literal("session"), id: z.string(), cwd: z.string() });
const Names = listOf(z.object({ type: z.literal("session_info"), name: z.string().min(1) }));

export async function pastPiConversations(
  home: string,
  variable: Variable,
  query: PastQuery,
): Promise<PastConversation[]> {
  const { folder, pattern } = transcriptsOf(home, variable, query.directory);
  return listPast("pi", await newestFiles(folder, pattern), query, async (path) => {
    const head = await readRecords(path, "head");
    const header = Header.safeParse(head[0]).data;
    const names = Names.parse([...head, ...(await readRecords(path, "tail", 64 * 1024))]);
    const summary = names.at(-1)?.name ?? firstPrompt(head, piTranscript);
    return header && summary ? { id: header.id, directory: header.cwd, summary } : null;
  });
}
