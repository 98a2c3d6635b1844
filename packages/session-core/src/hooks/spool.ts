import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isMissing } from "../failures.js";
import type { Logger } from "../ports/index.js";
import { SPOOL_END, SPOOL_HEADER } from "./script.js";

export interface SpooledHook {
  file: string;
  atMs: number;
  provider: string;
  /** The pids from the hook's parent up to the first program that is no shell or other wrapper. */
  ancestors: number[];
  variables: Record<string, string>;
  payload: unknown;
}

/** A writer that has not finished by now was killed. */
const ABANDONED_AFTER_MS = 60_000;

function parse(text: string): Omit<SpooledHook, "file" | "atMs"> {
  const headerEnd = text.indexOf("\n\n");
  const [version, ...lines] = text.slice(0, headerEnd).split("\n");
  if (version !== SPOOL_HEADER) throw new Error("unknown spool format");
  const ancestors: SpooledHook["ancestors"] = [];
  const variables: Record<string, string> = {};
  for (const line of lines) {
    const [, key, value] = /^(\w+)=(.+)$/.exec(line) ?? [];
    if (key === "ancestor") ancestors.push(Number(value));
    else if (key && value) variables[key] = value;
  }
  const { provider = "", ...paneVariables } = variables;
  try {
    return {
      provider,
      ancestors,
      variables: paneVariables,
      payload: JSON.parse(text.slice(headerEnd, -SPOOL_END.length)),
    };
  } catch {
    // The parser's own message would quote the payload.
    throw new Error("the payload is not JSON, or is over 1 MiB");
  }
}

/** The finished records, oldest first. Each stays on disk until the caller has dealt with it and removes it. */
export function readSpool(folder: string, logger: Logger): SpooledHook[] {
  const hooks: SpooledHook[] = [];
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
  for (const name of names) {
    const file = join(folder, name);
    try {
      const text = readFileSync(file, "utf8");
      const atMs = statSync(file).mtimeMs;
      if (text.endsWith(SPOOL_END)) hooks.push({ file, atMs, ...parse(text) });
      else if (Date.now() - atMs > ABANDONED_AFTER_MS) rmSync(file, { force: true });
    } catch (error) {
      if (!isMissing(error)) logger.warn({ err: error }, "dropped a hook event");
      rmSync(file, { force: true, recursive: true });
    }
  }
  return hooks.sort((a, b) => a.atMs - b.atMs);
}
