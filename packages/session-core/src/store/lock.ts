import Database from "better-sqlite3";
import { createDatabase } from "./index.js";

/**
 * Takes a lock that the system frees when this process dies, however it dies. Null if it is taken.
 * Keep the returned function: the lock goes when its handle is collected.
 */
export function takeLock(file: string): (() => void) | null {
  createDatabase(file);
  const handle = new Database(file, { timeout: 0 });
  try {
    handle.pragma("journal_mode = MEMORY");
    handle.exec("BEGIN EXCLUSIVE");
    return () => void handle.close();
  } catch (error) {
    handle.close();
    if (error instanceof Database.SqliteError && error.code === "SQLITE_BUSY") return null;
    throw error;
  }
}
