import { resolve } from "node:path";
import type { Environment } from "@ccgram/session-core/ports";

export interface ProviderSettings {
  /** Carries `PATH`, `CCGRAM_<NAME>_COMMAND` and the agents' own variables, such as `CLAUDE_CONFIG_DIR`. */
  env: Environment;
  home: string;
  /** ccgram's own folder, for files that a launch needs. */
  stateDirectory: string;
  shell: { promptMode: "wrap" | "replace"; marker: string };
}

/** The folder that a variable names, else `fallback`. Both are taken from the home folder, as is `~`. */
export function agentFolder(home: string, configured: string | undefined, fallback: string): string {
  return resolve(home, configured?.trim().replace(/^~(?=\/|$)/, ".") || fallback);
}
