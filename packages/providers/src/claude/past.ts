import { basename, join } from "node:path";
import type { AgentProvider } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient, listOf } from "../shared/entries.js";
import { readRecords } from "../shared/files.js";
import { firstPrompt, listPast, newestFiles } from "../shared/past.js";
import { projectName } from "./locate.js";
import { claudeTranscript } from "./transcript.js";

const text = lenient(z.string());
const Records = listOf(
  z.object({
    cwd: text,
    customTitle: text,
    aiTitle: text,
    lastPrompt: text,
    isSidechain: lenient(z.boolean()),
  }),
);

export function pastClaudeConversations(configFolder: string): AgentProvider["pastConversations"] {
  const projects = join(configFolder, "projects");
  return async (query) => {
    const files = await (query.directory === undefined
      ? newestFiles(projects, "*/*.jsonl")
      : newestFiles(join(projects, projectName(query.directory)), "*.jsonl"));
    return listPast("claude", files, query, async (path) => {
      const head = await readRecords(path, "head");
      // Titles are appended again and again, so the newest is near the end.
      const records = Records.parse([...head, ...(await readRecords(path, "tail", 64 * 1024))]);
      const first = records.find((record) => record.cwd);
      const newest = (key: "customTitle" | "aiTitle" | "lastPrompt"): string | undefined =>
        records.findLast((record) => record[key])?.[key];
      const summary =
        newest("customTitle") ??
        newest("aiTitle") ??
        firstPrompt(head, claudeTranscript) ??
        newest("lastPrompt");
      if (!first?.cwd || first.isSidechain || !summary) return null;
      return { id: basename(path, ".jsonl"), directory: first.cwd, summary };
    });
  };
}
