import { join } from "node:path";
import { distance } from "fastest-levenshtein";
import { withoutCredentials } from "../failure.js";
import { parseEnv, readText, skippedNames } from "./env-file.js";
import { RETIRED } from "./retired.js";
import { infoOf, SETTING_NAMES, Settings, type SettingName } from "./schema.js";
import { readSources, type Inputs } from "./sources.js";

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

export function loadConfiguration(inputs: Inputs): Configuration {
  const { env, cwd } = inputs;
  const sources = readSources(inputs);
  const { directory, home, extraFile } = sources;
  const given: Configuration["given"] = {};
  const origins: Configuration["origins"] = {};
  const problems: string[] = [];
  for (const name of SETTING_NAMES) {
    const text = sources.textOf(name, infoOf(name).paths);
    if (!text) continue;
    origins[name] = sources.originOf(name);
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

  const hints = sources.files.flatMap(({ file, text }) =>
    skippedNames(text, SETTING_NAMES).map(
      (name) => `The line for ${name} in ${file} is not read. Write it as ${name}=value.`,
    ),
  );
  hints.push(...sources.names.flatMap((name) => hintFor(name) ?? []));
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
