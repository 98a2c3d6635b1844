import type { Backend } from "@ccgram/session-core/ports";
import type { TmuxOptions } from "./multiplexer.js";

export const backend: Backend<TmuxOptions> = {
  paneVariables: ["TMUX_PANE"],
  load: async () => (await import("./multiplexer.js")).createTmuxMultiplexer,
};
