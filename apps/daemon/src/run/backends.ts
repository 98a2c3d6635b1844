import { silentLogger, type Environment, type Logger, type Multiplexer } from "@ccgram/session-core/ports";
import { messageOf } from "../failure.js";
import { findProgram } from "../programs.js";
import type { Configuration } from "../settings/load.js";
import type { Settings } from "../settings/schema.js";
import { terminalEnvironment } from "../settings/secrets.js";

type BackendName = NonNullable<Settings["CCGRAM_MULTIPLEXER"]>;
type Factory = (
  base: { env: Environment; logger: Logger },
  configuration: Configuration,
) => Promise<Multiplexer>;

const BACKENDS: Record<BackendName, Factory> = {
  tmux: async (base, { settings }) =>
    (await import("@ccgram/multiplexer-tmux")).createTmuxMultiplexer({
      ...base,
      sessionName: settings.TMUX_SESSION_NAME,
    }),
  herdr: async (base) => (await import("@ccgram/multiplexer-herdr")).createHerdrMultiplexer(base),
  agterm: async (base, { settings }) =>
    (await import("@ccgram/multiplexer-agterm")).createAgtermMultiplexer({
      ...base,
      workspaces: settings.CCGRAM_AGTERM_WORKSPACES,
    }),
  pty: async (base) => (await import("@ccgram/multiplexer-pty")).createPtyMultiplexer(base),
};

export function backendName({ settings, env }: Configuration): BackendName {
  return settings.CCGRAM_MULTIPLEXER ?? (findProgram("tmux", env) ? "tmux" : "pty");
}

export function createBackend(configuration: Configuration, logger: Logger): Promise<Multiplexer> {
  return BACKENDS[backendName(configuration)](
    { env: terminalEnvironment(configuration), logger },
    configuration,
  );
}

/** Why the backend cannot be used, or null. For when no daemon runs. */
export async function probeBackend(configuration: Configuration): Promise<string | null> {
  if (backendName(configuration) === "tmux") {
    // Connecting would start a server and make a session.
    return (await import("@ccgram/multiplexer-tmux")).installationProblem(terminalEnvironment(configuration));
  }
  const backend = await createBackend(configuration, silentLogger);
  try {
    await backend.start(() => {});
    return (await backend.list()).problem;
  } catch (error) {
    return messageOf(error);
  } finally {
    await backend.stop();
  }
}

/** About agents that run but cannot be offered. */
export async function backendAdvice(configuration: Configuration): Promise<readonly string[]> {
  if (backendName(configuration) !== "herdr") return [];
  const backend = await createBackend(configuration, silentLogger);
  const listing = await backend.list().catch(() => null);
  await backend.stop();
  return listing?.advice ?? [];
}
