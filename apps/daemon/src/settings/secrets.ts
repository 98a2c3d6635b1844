import { withoutCredentials } from "../failure.js";
import type { Configuration } from "./load.js";
import { infoOf, SETTING_NAMES, type SettingName } from "./schema.js";

/** Anything shorter is a placeholder for a local server, and would blot out ordinary words. */
const SHORTEST_SECRET = 8;

export function createRedactor({ settings }: Pick<Configuration, "settings">): (text: string) => string {
  const secrets = SETTING_NAMES.filter((name) => infoOf(name).secret)
    .map((name) => String(settings[name] ?? ""))
    .filter((secret) => secret.length >= SHORTEST_SECRET);
  return (text) =>
    withoutCredentials(secrets.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text));
}

export function apiKeys({ settings }: Configuration): string[] {
  return SETTING_NAMES.filter((name) => name.endsWith("_API_KEY")).flatMap(
    (name) => settings[name]?.toString() ?? [],
  );
}

/** A vendor's own key stays: the user exported it, and their agents need it. */
const isOurSecret = (name: string): boolean => /^(TELEGRAM_BOT_TOKEN|CCGRAM_\w+_API_KEY)$/.test(name);

/** A backend needs these to find its server, wherever they were set. */
const LOCATORS: SettingName[] = ["TMUX_TMPDIR", "HERDR_SOCKET_PATH", "AGTERM_SOCKET"];

function environmentWith({ env, given, settings }: Configuration, names: SettingName[]): NodeJS.ProcessEnv {
  // A file can take the token from a variable of any name.
  const token = settings.TELEGRAM_BOT_TOKEN;
  const holdsToken = (value = ""): boolean => token !== undefined && value.includes(token);
  return Object.fromEntries([
    ...Object.entries(env).filter(([name, value]) => !isOurSecret(name) && !holdsToken(value)),
    ...names.filter((name) => given[name]).map((name) => [name, given[name]]),
  ]) as NodeJS.ProcessEnv;
}

/** For whatever starts a process, since a pane may inherit it. */
export function terminalEnvironment(configuration: Configuration): NodeJS.ProcessEnv {
  return environmentWith(configuration, LOCATORS);
}

/** Providers start no terminal, and read their own settings by name. */
export function providerEnvironment(configuration: Configuration): NodeJS.ProcessEnv {
  return environmentWith(
    configuration,
    SETTING_NAMES.filter((name) => !infoOf(name).secret),
  );
}
