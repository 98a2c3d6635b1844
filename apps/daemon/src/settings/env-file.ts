import { readFileSync } from "node:fs";
import { codeOf } from "@ccgram/session-core/ports";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "dotenv";
import { messageOf } from "../failure.js";

/** Null when there is no such file. */
export function readText(file: string): string | null {
  try {
    return legacyHookDecode(readFileSync(file));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return null;
    throw new Error(`Cannot read ${file}: ${messageOf(error)}`, { cause: error });
  }
}

/** Names are upper-cased. `${NAME}` and `${NAME:-default}` are filled in from earlier lines or `env`, as the original does. */
export function parseEnv(text: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const values: Record<string, string> = {};
  for (const [name, value] of Object.entries(parse(text))) {
    values[name.toUpperCase()] = value.replace(
      /\$\{(\w+)(?::-([^}]*))?\}/g,
      (_, key: string, fallback: string | undefined) => values[key] ?? env[key] ?? fallback ?? "",
    );
  }
  return values;
}

/** Those of `names` that open a line which defines nothing, such as `NAME value`. The parser skips these unseen. */
export function skippedNames(text: string, names: readonly string[]): string[] {
  const defined = parseEnv(text, {});
  const opening = [...text.matchAll(/^[^\w#\r\n]*(?:(?:export|set|setenv|env)[ :]+(?:-\w+ +)?)?(\w+)/gim)];
  return names.filter(
    (name) => !(name in defined) && opening.some(([, word]) => word?.toUpperCase() === name),
  );
}

/** The file with these values, which need no quotes, in place of their old lines. All else stays as it is. */
export function withValues(text: string, values: Record<string, string>): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  let result = text === "" || text.endsWith("\n") ? text : text + lineEnd;
  for (const [name, value] of Object.entries(values)) {
    const definition = new RegExp(`^([ \\t]*(?:export[ \\t]+)?)${name}[ \\t]*[=:].*`, "gim");
    result = definition.test(result)
      ? result.replace(definition, (_, prefix: string) => `${prefix}${name}=${value}`)
      : `${result}${name}=${value}${lineEnd}`;
  }
  return result;
}
