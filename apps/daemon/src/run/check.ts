import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { silentLogger } from "@ccgram/session-core/ports";
import { openStore } from "@ccgram/session-core/store";
import type { Configuration } from "../settings/load.js";
import { createBackend } from "./multiplexer.js";

/** Loads what a start would load, SQLite's native part included, and touches neither state nor terminals. */
export async function checkInstallation(configuration: Configuration): Promise<void> {
  await Promise.all([import("./run.js"), import("./telegram.js"), import("./api.js")]);
  await createBackend(configuration, silentLogger);
  const scratch = mkdtempSync(join(tmpdir(), "ccgram-check-"));
  try {
    openStore(
      join(scratch, "check.sqlite3"),
      new URL("../migrations/telegram", import.meta.url),
    ).$client.close();
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
