import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { withoutCredentials } from "../failure.js";
import { parseEnv, readText, skippedNames } from "./env-file.js";
import { FLAGS, optionKey } from "./flags.js";
import { RETIRED } from "./retired.js";
import { infoOf, SETTING_NAMES, Settings, type SettingName } from "./schema.js";

export const COMMAND_LINE = "the command line";
export const ENVIRONMENT = "the environment";

export interface Configuration {
  settings: Settings;
  /** `CCGRAM_DIR`, absolute. */
  directory: string;
  home: string;
  /** `--env-file`, absolute. */
  extraFile: string | undefined;
  /** The process's own environment. Nothing that was read from a file is in it. */
  env: NodeJS.ProcessEnv;
  /** The text of each setting that was given and is valid, with paths resolved. */
  given: Partial<Record<SettingName, string>>;
  /** Where each was given: a file, "the environment" or "the command line". */
  origins: Partial<Record<string, string>>;
  /** Wrong values. The daemon does not start with any. */
  problems: string[];
  /** Misspelt names, settings without effect, a file that is not read. */
  hints: string[];
}

interface Inputs {
  /** Parsed options of the command. */
  flags: Record<string, unknown>;
  env: NodeJS.ProcessEnv;
  cwd: string;
}

interface Source {
  origin: string;
  values: Record<string, string | undefined>;
  /** What a relative path starts from. */
  base: string;
}

/** The first source that defines a name wins: flags, the environment, `--env-file`, `$CCGRAM_DIR/.env`. */
export function loadConfiguration({ flags, env, cwd }: Inputs): Configuration {
  const home = env.HOME || homedir();
  const absolute = (path: string, base: string): string =>
    resolve(
      base,
      path.trim().replace(/^(~|\$HOME)(?=\/|$)/, () => home),
    );

  const sources: Source[] = [
    { origin: COMMAND_LINE, values: valuesOfFlags(flags), base: cwd },
    { origin: ENVIRONMENT, values: { ...lowerCaseProxies(env), ...env }, base: cwd },
  ];
  const hints: string[] = [];
  const addFile = (file: string): boolean => {
    const text = readText(file);
    if (text === null) return false;
    sources.push({ origin: file, values: parseEnv(text, env), base: join(file, "..") });
    for (const name of skippedNames(text, SETTING_NAMES))
      hints.push(`The line for ${name} in ${file} is not read. Write it as ${name}=value.`);
    return true;
  };
  const sourceOf = (name: string): Source | undefined =>
    sources.find(({ values }) => values[name] !== undefined);
  const textOf = (name: SettingName): string => {
    const source = sourceOf(name);
    const text = source?.values[name]?.trim() ?? "";
    const { paths } = infoOf(name);
    if (!source || !text || !paths) return text;
    const parts = paths === "list" ? text.split(":").filter(Boolean) : [text];
    return parts.map((part) => absolute(part, source.base)).join(":");
  };

  const extraFile = typeof flags.envFile === "string" ? absolute(flags.envFile, cwd) : undefined;
  if (extraFile && !addFile(extraFile)) throw new Error(`--env-file: ${extraFile} does not exist.`);
  const directory = textOf("CCGRAM_DIR") || join(home, ".ccgram");
  addFile(join(directory, ".env"));

  const given: Configuration["given"] = {};
  const origins: Configuration["origins"] = {};
  const problems: string[] = [];
  for (const name of SETTING_NAMES) {
    const text = textOf(name);
    if (!text) continue;
    origins[name] = sourceOf(name)?.origin;
    if (Settings.shape[name].safeParse(text).success) given[name] = text;
    else {
      const { allowed, secret } = infoOf(name);
      problems.push(
        `${name} in ${origins[name]} must be ${allowed}${secret ? "" : `, not ${withoutCredentials(JSON.stringify(text))}`}.`,
      );
    }
  }
  given.CCGRAM_DIR = directory;
  if (given.TELEGRAM_BOT_TOKEN && !origins.ALLOWED_USERS) {
    problems.push("ALLOWED_USERS is not set, so nobody could use the bot. Run `ccgram setup` to fill it in.");
  }

  const names = new Set(sources.flatMap(({ values }) => Object.keys(values).filter((name) => values[name])));
  hints.push(...[...names].flatMap((name) => hintFor(name) ?? []));
  const local = join(cwd, ".env");
  if (!origins.TELEGRAM_BOT_TOKEN && holdsToken(local)) {
    hints.push(
      `${local} holds a bot token but is not read, since any cloned repository could supply one. ` +
        `Pass --env-file .env, or move it to ${join(directory, ".env")}.`,
    );
  }
  return {
    // Compiling a parser costs more than one use of it.
    settings: Settings.parse(given, { jitless: true }),
    directory,
    home,
    extraFile,
    env,
    given,
    origins,
    problems,
    hints,
  };
}

export const problemsWith = ({ problems }: Configuration, ...names: SettingName[]): string[] =>
  problems.filter((problem) => names.some((name) => problem.startsWith(`${name} `)));

/** The problems that would send the token along another way than the user chose. */
export const routeProblems = (configuration: Configuration): string[] =>
  problemsWith(configuration, "HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "CCGRAM_TELEGRAM_API_URL");

function valuesOfFlags(flags: Inputs["flags"]): Source["values"] {
  const values: Source["values"] = {};
  for (const [name, flag] of Object.entries({
    ...FLAGS,
    CCGRAM_DIR: "--config-dir",
    TELEGRAM_BOT_TOKEN: "--token",
  })) {
    const value = flags[optionKey(flag)];
    if (typeof value === "string" || typeof value === "boolean") values[name] = String(value);
  }
  if (flags.verbose) values.CCGRAM_LOG_LEVEL = "debug";
  return values;
}

function lowerCaseProxies(env: NodeJS.ProcessEnv): Source["values"] {
  const names = SETTING_NAMES.filter((name) => name.endsWith("_PROXY"));
  return Object.fromEntries(names.map((name) => [name, env[name.toLowerCase()]]));
}

function hintFor(name: string): string | null {
  if (name in Settings.shape) return null;
  if (Object.hasOwn(RETIRED, name)) return `${name} has no effect here: ${RETIRED[name]}.`;
  if (!/^(CCGRAM|TELEGRAM_(BOT_)?TOKEN|ALLOWED_USER)/.test(name)) return null;
  const bare = (text: string): string => text.replace(/^CCGRAM_/, "");
  const difference = (known: string): number => distance(bare(name), bare(known)) / bare(known).length;
  const nearest = SETTING_NAMES.reduce((best, known) =>
    difference(known) < difference(best) ? known : best,
  );
  return `${name} is not a setting.${difference(nearest) <= 0.5 ? ` Did you mean ${nearest}?` : ""}`;
}

function holdsToken(file: string): boolean {
  try {
    return Boolean(parseEnv(readText(file) ?? "", {}).TELEGRAM_BOT_TOKEN);
  } catch {
    // Not our file: a Python virtual environment is often a folder of that name.
    return false;
  }
}
