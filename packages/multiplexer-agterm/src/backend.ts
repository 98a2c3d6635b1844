import type { Backend } from "@ccgram/session-core/ports";
import type { AgtermOptions } from "./multiplexer.js";
import { PANE_VARIABLES } from "./pane-variables.js";

export const backend: Backend<AgtermOptions> = {
  paneVariables: PANE_VARIABLES,
  load: async () => (await import("./multiplexer.js")).createAgtermMultiplexer,
};
