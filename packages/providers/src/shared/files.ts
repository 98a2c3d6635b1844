import { isUtf8 } from "node:buffer";
import { mkdir, open, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { parseJson, codeOf } from "@ccgram/session-core/ports";

/** The file's text, or null if it does not exist. Any other failure throws, as do bytes that a rewrite would lose. */
export async function readIfPresent(path: string): Promise<string | null> {
  try {
    const bytes = await readFile(path);
    if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8, so it was left as it is. Save it as UTF-8.`);
    return bytes.toString();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return null;
    throw error;
  }
}

/** Replaces a file in one step. It writes through a symbolic link and keeps the mode and the owner. */
export async function replaceFile(path: string, text: string, mode?: number): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, text, mode === undefined ? {} : { mode });
}

/** A file that an agent may be rewriting at this moment. Undefined if it cannot be read as JSON. */
export async function readJson(path: string): Promise<unknown> {
  return parseJson(await readFile(path, "utf8").catch(() => ""));
}

/** At most `maxBytes` from one end of a file. Empty if it cannot be read. */
export async function readEnd(path: string, end: "head" | "tail", maxBytes: number): Promise<string> {
  const file = await open(path).catch(() => null);
  if (!file) return "";
  try {
    const { size } = await file.stat();
    const buffer = Buffer.allocUnsafe(Math.min(size, maxBytes));
    const { bytesRead } = await file.read(
      buffer,
      0,
      buffer.length,
      end === "head" ? 0 : size - buffer.length,
    );
    return new TextDecoder().decode(buffer.subarray(0, bytesRead));
  } catch {
    return "";
  } finally {
    await file.close();
  }
}

/** The whole JSON lines within `maxBytes` of one end of a file, in file order. */
export async function readRecords(
  path: string,
  end: "head" | "tail",
  maxBytes = 256 * 1024,
): Promise<unknown[]> {
  const lines = (await readEnd(path, end, maxBytes)).split("\n");
  return lines.map(parseJson).filter((record) => record !== undefined);
}

/** Paths below `folder` that match, relative to it and sorted. Empty if the folder is missing. */
export async function findFiles(folder: string, patterns: string | string[]): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  return (await glob(patterns, { cwd: folder, expandDirectories: false, ignore: "**/node_modules" })).sort();
}
