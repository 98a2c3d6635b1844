import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const inRepository = (file: string): string => fileURLToPath(new URL(`../../../${file}`, import.meta.url));

/** The `ccgram` command, to be run with Node. */
export const CCGRAM = inRepository("bin/ccgram.js");

let built: Promise<void> | undefined;

async function bundle(): Promise<void> {
  const marker = process.env.CCGRAM_TEST_BUILD_MARKER;
  if (marker && existsSync(marker)) return;
  await promisify(execFile)(process.execPath, [inRepository("scripts/bundle.js")]);
  if (marker) writeFileSync(marker, "");
}

/** Bundles the daemon from its sources, unless this process or this run of the tests already has. */
export function buildDaemon(): Promise<void> {
  return (built ??= bundle());
}
