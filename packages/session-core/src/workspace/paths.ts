import { lstat } from "node:fs/promises";
import { isAbsolute, join, relative } from "node:path";
import { ProtocolError } from "@ccgram/protocol";

/** Never listed or searched. */
export const GENERATED_FOLDERS = new Set(["node_modules", "__pycache__", "venv", "dist", "build", "target"]);

export function refusal(reason: string): ProtocolError {
  return new ProtocolError("invalid_request", reason);
}

export function expandHome(path: string, home: string): string {
  return path === "~" || path.startsWith("~/") ? join(home, path.slice(1)) : path;
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}

export function orNull<T>(attempt: Promise<T>): Promise<T | null> {
  return attempt.catch(() => null);
}

export async function exists(path: string): Promise<boolean> {
  return (await orNull(lstat(path))) !== null;
}

export function byName(a: { name: string }, b: { name: string }): number {
  const [left, right] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return left < right ? -1 : Number(left > right);
}
