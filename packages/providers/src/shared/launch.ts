import { shellWord } from "@ccgram/session-core/ports";
import type { ProviderSettings } from "./settings.js";

/** `CCGRAM_<NAME>_COMMAND`: a command line as the user wrote it, so it may hold arguments or an alias. */
export function commandOverride(settings: ProviderSettings, name: string): string | null {
  return settings.env[`CCGRAM_${name.toUpperCase()}_COMMAND`]?.trim() || null;
}

/** The user's command for this agent, else `binary`, followed by quoted arguments. */
export function launchLine(
  settings: ProviderSettings,
  name: string,
  args: readonly string[],
  binary = name,
): string {
  const command = commandOverride(settings, name) ?? shellWord(binary);
  // Some agents refuse a switch that is given twice, and the user's command may already hold it.
  const given = command.split(/\s+/);
  const isSwitch = (index: number): boolean => args[index + 1]?.startsWith("-") ?? true;
  const added = args.filter(
    (word, index) => !(word.startsWith("--") && isSwitch(index) && given.includes(word)),
  );
  return [command, ...added.map(shellWord)].join(" ");
}

/** A conversation id as an argument. Throws for one that the agent would read as a flag. */
export function conversationArgument(id: string): string {
  if (!/^\w[\w.:-]*$/.test(id)) throw new Error(`${JSON.stringify(id)} is not a conversation id.`);
  return id;
}

/** The path of an executable on the settings' `PATH`. */
export async function findExecutable(settings: ProviderSettings, binary: string): Promise<string | null> {
  const { default: which } = await import("which");
  return which(binary, { path: settings.env["PATH"] || "/usr/bin:/bin", nothrow: true });
}

/** An override counts as installed, since only the user's shell can resolve an alias or a function. */
export async function isInstalled(settings: ProviderSettings, name: string, binary = name): Promise<boolean> {
  return commandOverride(settings, name) !== null || (await findExecutable(settings, binary)) !== null;
}
