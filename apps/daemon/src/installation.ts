import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds bin/ and dist/. This file runs from dist/lib. */
export const packageRoot = (): string => join(fileURLToPath(import.meta.url), "../../..");

export const executable = (root = packageRoot()): string => join(root, "bin/ccgram.js");

export function version(root = packageRoot()): string {
  return (JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { version: string }).version;
}
