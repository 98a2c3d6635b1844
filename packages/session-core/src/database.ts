import { join } from "node:path";
import { openStore, type Store } from "./store/index.js";

export function openCoreStore(directory: string): Store {
  return openStore(join(directory, "core.sqlite3"), new URL("../migrations/core", import.meta.url));
}
