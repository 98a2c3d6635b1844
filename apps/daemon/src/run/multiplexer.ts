import { silentLogger, type Listing, type Logger, type Multiplexer } from "@ccgram/session-core/ports";
import { messageOf } from "../failure.js";
import { findProgram } from "../programs.js";
import type { Configuration } from "../settings/load.js";
import { terminalEnvironment } from "../settings/secrets.js";
import { BACKENDS, type BackendName } from "./backends.js";

export function backendName({ settings, env }: Configuration): BackendName {
  return settings.CCGRAM_MULTIPLEXER ?? (findProgram("tmux", env) ? "tmux" : "pty");
}

export async function createBackend(configuration: Configuration, logger: Logger): Promise<Multiplexer> {
  const { TMUX_SESSION_NAME: sessionName, CCGRAM_AGTERM_WORKSPACES: workspaces } = configuration.settings;
  const create = await BACKENDS[backendName(configuration)].load();
  const options = { env: terminalEnvironment(configuration), logger, sessionName, workspaces };
  return create(options);
}

/** One look at the backend, which changes nothing and needs no daemon. A failure is the listing's problem. */
export async function peekAtBackend(
  configuration: Configuration,
): Promise<Listing & { outlivesDaemon: boolean }> {
  const backend = await createBackend(configuration, silentLogger);
  const listing = await (backend.peek?.() ?? backend.start(() => {}).then(() => backend.list()))
    .catch((error: unknown) => ({ targets: [], problem: messageOf(error) }))
    .finally(() => backend.stop());
  return { ...listing, outlivesDaemon: backend.capabilities.outlivesDaemon };
}
