import type { Environment, Logger, Multiplexer, Provider } from "./ports/index.js";

export interface SessionCoreOptions {
  /** The state folder. It is made if it is missing. */
  directory: string;
  home: string;
  /** For git. It should hold `PATH` and none of the host's secrets. */
  env?: Environment;
  /** The core starts it, and stops it on `close`. */
  multiplexer: Multiplexer;
  /** What hooks record, for a host that may next start on another backend. Default: the multiplexer's own. */
  paneVariables?: readonly string[];
  providers: readonly Provider[];
  logger?: Logger;
  /** How often everything is looked at, for whatever a watch has missed. Default 30 s. */
  sweepIntervalMs?: number;
  workspace?: {
    projectRoots?: string[];
    showHiddenFolders?: boolean;
    searchDepth?: number;
    maxResults?: number;
  };
}
