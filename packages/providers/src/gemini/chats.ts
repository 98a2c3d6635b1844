import { createHash } from "node:crypto";
import { join } from "node:path";
import type { PastConversation } from "@ccgram/protocol";
import type { PastQuery } from "@ccgram/session-core/ports";
import * as z from "zod";
import { readEnd, readJson, readRecords } from "../shared/files.js";
import { firstPrompt, listPast, newestFiles, type DatedFile } from "../shared/past.js";
import type { Candidate } from "../shared/screen-proof.js";
import { geminiTranscript } from "./transcript.js";

const Projects = z.object({ projects: z.record(z.string(), z.string()) }).catch({ projects: {} });
const Header = z.object({ sessionId: z.string(), kind: z.literal("main").optional() });

/** Subagents write to folders below these files. */
export const CHAT_FILES = "session-*.jsonl";

async function projectsOf(geminiHome: string): Promise<Record<string, string>> {
  return Projects.parse(await readJson(join(geminiHome, "projects.json"))).projects;
}

/** Older versions name a project's folder by the hash of its path. */
export async function chatsFolder(geminiHome: string, cwd: string): Promise<string> {
  const name = (await projectsOf(geminiHome))[cwd] ?? createHash("sha256").update(cwd).digest("hex");
  return join(geminiHome, "tmp", name, "chats");
}

async function sessionIdOf(path: string): Promise<string | undefined> {
  return Header.safeParse((await readRecords(path, "head", 4096))[0]).data?.sessionId;
}

export async function candidatesOf(files: readonly DatedFile[]): Promise<Candidate[]> {
  const ids = await Promise.all(files.map(({ path }) => sessionIdOf(path)));
  return files.flatMap((file, index) => (ids[index] ? [{ ...file, id: ids[index] }] : []));
}

export async function pastChats(geminiHome: string, query: PastQuery): Promise<PastConversation[]> {
  const files = await (query.directory
    ? newestFiles(await chatsFolder(geminiHome, query.directory), CHAT_FILES)
    : newestFiles(join(geminiHome, "tmp"), `*/chats/${CHAT_FILES}`));
  const projects = Object.entries(await projectsOf(geminiHome));
  return listPast("gemini", files, query, async (path) => {
    const project = join(path, "../..");
    const directory =
      query.directory ??
      projects.find(([, name]) => join(geminiHome, "tmp", name) === project)?.[0] ??
      (await readEnd(join(project, ".project_root"), "head", 4096)).trim();
    const id = await sessionIdOf(path);
    const summary = firstPrompt(await readRecords(path, "head"), geminiTranscript);
    return id && directory && summary ? { id, directory, summary } : null;
  });
}
