import type { Environment, Logger, Multiplexer } from "@ccgram/session-core/ports";

/** Each backend takes what it needs from these. */
interface Options {
  env: Environment;
  logger: Logger;
  sessionName: string | undefined;
  workspaces: readonly string[];
}

/** A new backend is one package and one line here. */
export const BACKENDS = {
  tmux: async () => (await import("@ccgram/multiplexer-tmux")).createTmuxMultiplexer,
  herdr: async () => (await import("@ccgram/multiplexer-herdr")).createHerdrMultiplexer,
  agterm: async () => (await import("@ccgram/multiplexer-agterm")).createAgtermMultiplexer,
  pty: async () => (await import("@ccgram/multiplexer-pty")).createPtyMultiplexer,
} satisfies Record<string, () => Promise<(options: Options) => Multiplexer>>;

export type BackendName = keyof typeof BACKENDS;
export const BACKEND_NAMES = Object.keys(BACKENDS) as BackendName[];
