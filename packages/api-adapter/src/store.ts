import { join } from "node:path";
import { openStore, type Store } from "@ccgram/session-core/store";

/** Not `protocol.sqlite3`: the original ccgram may keep that in the same folder. */
export function openApiStore(directory: string): Store {
  return openStore(join(directory, "api.sqlite3"), new URL("../migrations/api", import.meta.url));
}
