import { version } from "../installation.js";
import type { Configuration } from "../settings/load.js";
import { createRedactor } from "../settings/secrets.js";
import { createLogger } from "./logger.js";

export async function run(configuration: Configuration): Promise<void> {
  const logger = createLogger(
    configuration.settings.CCGRAM_LOG_LEVEL,
    createRedactor(configuration),
    process.stderr,
  );
  logger.info({ directory: configuration.directory }, `ccgram ${version()}`);
  for (const hint of configuration.hints) logger.warn({}, hint);
}
