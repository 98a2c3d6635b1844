import type { Backend } from "@ccgram/session-core/ports";
import type { PtyOptions } from "./multiplexer.js";

export const backend: Backend<PtyOptions> = {
  paneVariables: [],
  load: async () => (await import("./multiplexer.js")).createPtyMultiplexer,
};
