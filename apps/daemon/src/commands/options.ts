import type { Command } from "commander";
import type { Configuration } from "../settings/load.js";
import type { Inputs } from "../settings/sources.js";

/** For `addHelpText("after", …)`: command lines, each with what it does. */
export function examples(lines: Record<string, string>): string {
  const width = Math.max(...Object.keys(lines).map((line) => line.length));
  const rows = Object.entries(lines).map(([line, purpose]) => `  ${line.padEnd(width)}  # ${purpose}`);
  return `\nExamples:\n${rows.join("\n")}`;
}

/** Adds the flags that say where the settings are. */
export function withSettings(command: Command): Command {
  return command
    .option("--config-dir <folder>", "settings and state (default: $CCGRAM_DIR or ~/.ccgram)")
    .option("--env-file <file>", "read settings from this file too");
}

const inputsOf = (command: Command): Inputs => ({
  flags: command.optsWithGlobals(),
  env: process.env,
  cwd: process.cwd(),
});

/** A wrong value is in `problems`, and its default stands in, so that it stops only the commands that care. */
export async function configurationOf(command: Command): Promise<Configuration> {
  const { loadConfiguration } = await import("../settings/load.js");
  return loadConfiguration(inputsOf(command));
}

/** The state folder alone, which is found without loading every setting's schema and every agent. */
export async function directoryOf(command: Command): Promise<string> {
  const { readSources } = await import("../settings/sources.js");
  return readSources(inputsOf(command)).directory;
}
