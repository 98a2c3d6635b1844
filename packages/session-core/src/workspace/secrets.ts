import { readFile, realpath, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import * as z from "zod";
import { reasonOf } from "../ports/index.js";
import { isInside, orNull, refusal } from "./paths.js";

const SECRET_NAME =
  /\.(pem|key|p12|pfx|jks|keystore|token|env)$|credential|secret|^\.env\.|^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/i;
const GitleaksSettings = z.object({ rules: z.array(z.object({ path: z.string().optional() })).default([]) });

/** Why the content of a file must not leave the machine, or null. Takes an absolute path. */
type SecretTest = (path: string) => string | null;

/** A text file of settings, or "" if there is none. A pipe or a device under that name is never opened. */
export async function readSettings(file: string): Promise<string> {
  return (await orNull(stat(file)))?.isFile() ? new TextDecoder().decode(await readFile(file)) : "";
}

async function gitleaksTest(folder: string): Promise<(path: string) => boolean> {
  const file = join(folder, ".gitleaks.toml");
  const text = await readSettings(file);
  if (text === "") return () => false;
  // The patterns are written for Go, and RE2 also runs them in linear time.
  const [{ parse }, { RE2JS }] = await Promise.all([import("smol-toml"), import("re2js")]);
  try {
    const { rules } = GitleaksSettings.parse(parse(text));
    const patterns = rules.flatMap((rule) => (rule.path ? [RE2JS.compile(rule.path)] : []));
    return (path) => patterns.some((pattern) => pattern.matcher(relative(folder, path)).find());
  } catch (error) {
    const cause = reasonOf(error).split("\n")[0];
    throw refusal(`No file is shown until ${file} is repaired, because it says which are secret. ${cause}`);
  }
}

/** `root` is the top of the checkout that holds `folder`, or `folder` itself. */
export async function loadSecretTest(
  folder: string,
  root: string,
  stateDirectory: string,
): Promise<SecretTest> {
  const state = (await orNull(realpath(stateDirectory))) ?? stateDirectory;
  const leaks = await Promise.all([...new Set([root, folder])].map(gitleaksTest));
  return (path) => {
    if (isInside(state, path)) return "it is part of ccgram's own settings and state";
    const names = relative(folder, path).split("/");
    if (names.some((name) => SECRET_NAME.test(name))) return "its name marks it as a secret";
    return leaks.some((test) => test(path)) ? "a rule in .gitleaks.toml marks it as a secret" : null;
  };
}
