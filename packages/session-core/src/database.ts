import { join } from "node:path";
import { openStore, type Store } from "./store/index.js";

export const CORE_FILE = "core.sqlite3";

export function openCoreStore(directory: string): Store {
  return openStore(join(directory, CORE_FILE), new URL("../migrations/core", import.meta.url));
}
