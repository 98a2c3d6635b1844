import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Json, PastConversation } from "@ccgram/protocol";
import type { PastQuery, TranscriptFormat } from "@ccgram/session-core/ports";
import { findFiles } from "./files.js";

export interface DatedFile {
  path: string;
  modifiedMs: number;
  sizeBytes: number;
}

/** The matching files below a folder, newest first. */
export async function newestFiles(folder: string, patterns: string | string[]): Promise<DatedFile[]> {
  const files = await Promise.all(
    (await findFiles(folder, patterns)).map(async (name) => {
      const path = join(folder, name);
      const found = await stat(path).catch(() => null);
      return found ? [{ path, modifiedMs: found.mtimeMs, sizeBytes: found.size }] : [];
    }),
  );
  return files.flat().sort((a, b) => b.modifiedMs - a.modifiedMs);
}

export interface Said {
  role: "user" | "agent";
  text: string;
}

/** The texts of a run of records, in order. */
export function* textsIn(records: readonly unknown[], format: TranscriptFormat): Generator<Said> {
  let state: Json = null;
  for (const record of records) {
    const reading = format.read(record, state);
    if (reading.state !== undefined) state = reading.state;
    for (const entry of reading.entries) {
      if (entry.type !== "message") continue;
      for (const part of entry.parts) if (part.type === "text") yield { role: entry.role, text: part.text };
    }
  }
}

/** The first thing that the user said in these records, which start at the head of a transcript. */
export function firstPrompt(records: readonly unknown[], format: TranscriptFormat): string | null {
  for (const { role, text } of textsIn(records, format)) if (role === "user") return text;
  return null;
}

const SUMMARY_CHARACTERS = 120;

/** Describes files in order until `limit` conversations are found. `describe` gives null to skip one. */
export async function listPast(
  provider: string,
  files: readonly DatedFile[],
  query: PastQuery,
  describe: (path: string) => Promise<{ id: string; directory: string; summary: string } | null>,
): Promise<PastConversation[]> {
  const found = new Map<string, PastConversation>();
  for (const file of files) {
    if (found.size >= query.limit) break;
    const past = await describe(file.path);
    if (!past || found.has(past.id) || (query.directory ?? past.directory) !== past.directory) continue;
    const letters = Array.from(past.summary.replace(/\s+/g, " ").trim());
    const summary =
      letters.slice(0, SUMMARY_CHARACTERS).join("") + (letters.length > SUMMARY_CHARACTERS ? "…" : "");
    found.set(past.id, {
      provider,
      ...past,
      summary,
      sizeBytes: file.sizeBytes,
      updatedAt: new Date(file.modifiedMs).toISOString(),
    });
  }
  return [...found.values()];
}
