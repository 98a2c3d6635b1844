import { existsSync, linkSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { drizzle, type BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { codeOf, reasonOf } from "../ports/index.js";

export type Store = BetterSQLite3Database & { $client: Database.Database };

const SMALLEST_PAGE_BYTES = 512;

const hasLog = (file: string): boolean => Boolean(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size);

/** Opens a package's own database, private to the user, and migrates it. A damaged file is left as it is. */
export function openStore(file: string, migrations: URL): Store {
  let client: Database.Database | undefined;
  try {
    createDatabase(file);
    assertSound(file);
    client = new Database(file);
    client.pragma("journal_mode = WAL");
    // A commit survives a killed process. Only a power cut, which ends the agents too, can undo the last ones.
    client.pragma("synchronous = NORMAL");
    client.pragma("foreign_keys = ON");
    client.pragma("cache_size = -1024");
    const store = drizzle(client);
    migrate(store, { migrationsFolder: fileURLToPath(migrations) });
    return store;
  } catch (error) {
    client?.close();
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    const withLog = hasLog(file) ? `, together with ${file}-wal` : "";
    throw new Error(
      `Cannot open ${file}: ${reasonOf(cause)}. The file was left as it is; if it is damaged, restore it or move it away${withLog}.`,
      { cause },
    );
  }
}

/** Through a connection of its own, which cannot write: closing any other folds the log into the file. */
function assertSound(file: string): void {
  if (isCutShort(file)) throw new Error("it is cut short");
  const reader = new Database(file, { readonly: true });
  try {
    if (reader.pragma("quick_check(1)", { simple: true }) !== "ok") throw new Error("it is damaged");
  } finally {
    reader.close();
  }
}

/**
 * SQLite fills a partial last page with zeros, and starts a file of a byte or none afresh, dropping its log. Only
 * beside a log may a page be half written, since the log has it whole.
 */
function isCutShort(file: string): boolean {
  const { size } = statSync(file);
  return size < SMALLEST_PAGE_BYTES || (!hasLog(file) && size % SMALLEST_PAGE_BYTES !== 0);
}

/** Whether a write failed because the disk is full or faulty, and so may succeed later. */
export function isDiskFailure(error: unknown): boolean {
  if (error instanceof Database.SqliteError) return /^SQLITE_(FULL|IOERR)/.test(error.code);
  return error instanceof Error && isDiskFailure(error.cause);
}

/**
 * A new database appears whole and private, so an empty file is always one that was damaged. An existing file is
 * not opened: closing it would drop SQLite's locks.
 */
export function createDatabase(file: string): void {
  if (existsSync(file)) return;
  if (hasLog(file)) throw new Error("it is missing, though its log is there");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const blank = new Database(":memory:");
  const draft = `${file}.${process.pid}.new`;
  try {
    writeFileSync(draft, blank.exec("PRAGMA user_version = 0").serialize(), { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    // Another process was first.
    if (codeOf(error) !== "EEXIST") throw error;
  } finally {
    blank.close();
    rmSync(draft, { force: true });
  }
}
