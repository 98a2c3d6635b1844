import type { Backend, Environment, Logger } from "@ccgram/session-core/ports";
import * as listed from "./backend-list.js";

/** Each backend takes what it needs from these. */
interface Options {
  env: Environment;
  logger: Logger;
  sessionName: string | undefined;
  workspaces: readonly string[];
}

export type BackendName = keyof typeof listed;
export const BACKENDS: Record<BackendName, Backend<Options>> = listed;
export const BACKEND_NAMES = Object.keys(BACKENDS).toSorted() as BackendName[];

/** A hook is installed, and may fire, before the daemon knows which backend it will use. */
export const PANE_VARIABLES = [...new Set(BACKEND_NAMES.flatMap((name) => BACKENDS[name].paneVariables))];
