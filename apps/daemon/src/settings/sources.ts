import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseEnv, readText } from "./env-file.js";
import { FLAGS, optionKey } from "./flags.js";
import type { Kind } from "./values.js";

export const COMMAND_LINE = "the command line";
export const ENVIRONMENT = "the environment";

export interface Inputs {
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

interface Sources {
  /** `CCGRAM_DIR`, absolute. */
  directory: string;
  home: string;
  /** `--env-file`, absolute. */
  extraFile: string | undefined;
  /** Those that were read. */
  files: { file: string; text: string }[];
  /** Every name that has a value somewhere, ours or not. */
  names: string[];
  originOf(name: string): string | undefined;
  /** Empty if it is not given. Paths come back absolute. */
  textOf(name: string, paths: Kind<unknown>["paths"]): string;
}

/** The first source that defines a name wins: flags, the environment, `--env-file`, `$CCGRAM_DIR/.env`. */
export function readSources({ flags, env, cwd }: Inputs): Sources {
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
  const files: Sources["files"] = [];
  const addFile = (file: string): boolean => {
    const text = readText(file);
    if (text === null) return false;
    sources.push({ origin: file, values: parseEnv(text, env), base: join(file, "..") });
    files.push({ file, text });
    return true;
  };
  const sourceOf = (name: string): Source | undefined =>
    sources.find(({ values }) => values[name] !== undefined);
  const textOf: Sources["textOf"] = (name, paths) => {
    const source = sourceOf(name);
    const text = source?.values[name]?.trim() ?? "";
    if (!source || !text || !paths) return text;
    const parts = paths === "list" ? text.split(":").filter(Boolean) : [text];
    return parts.map((part) => absolute(part, source.base)).join(":");
  };

  const extraFile = typeof flags.envFile === "string" ? absolute(flags.envFile, cwd) : undefined;
  if (extraFile && !addFile(extraFile)) throw new Error(`--env-file: ${extraFile} does not exist.`);
  const directory = textOf("CCGRAM_DIR", "one") || join(home, ".ccgram");
  addFile(join(directory, ".env"));

  const names = new Set(sources.flatMap(({ values }) => Object.keys(values).filter((name) => values[name])));
  return {
    directory,
    home,
    extraFile,
    files,
    names: [...names],
    originOf: (name) => sourceOf(name)?.origin,
    textOf,
  };
}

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
  const names = Object.keys(env).filter((name) => /^[a-z]+_proxy$/.test(name));
  return Object.fromEntries(names.map((name) => [name.toUpperCase(), env[name]]));
}
