import { messageOf } from "../failure.js";
import { packageRoot } from "../installation.js";
import { runProgram } from "../programs.js";
import type { Configuration } from "../settings/load.js";
import { createRedactor, terminalEnvironment } from "../settings/secrets.js";
import { upgrade } from "./upgrade.js";

/** Upgrades the running daemon's own installation. Resolves to a line for the user. */
export async function installNewest(configuration: Configuration): Promise<string> {
  const { settings, env } = configuration;
  const { from, to, changed } = await upgrade({
    root: packageRoot(),
    command: settings.CCGRAM_UPGRADE_COMMAND,
    env: terminalEnvironment(configuration),
    verify: (program) =>
      runProgram([process.execPath, program, ...process.argv.slice(2), "--check"], { env }),
  }).catch((error: unknown) => {
    // This goes to a chat.
    throw new Error(createRedactor(configuration)(messageOf(error)));
  });
  if (!changed) return `Version ${from} is the newest.`;
  return from === to ? `Installed a newer build of ${to}.` : `Updated from ${from} to ${to}.`;
}
