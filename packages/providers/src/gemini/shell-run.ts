import type { Entry } from "@ccgram/session-core/ports";
import { shellRun, type Stamp } from "../shared/entries.js";

const SHELL_RUN =
  /^I ran the following shell command:\n```sh\n([^]*?)\n```\n\nThis produced the following result:\n```\n([^]*)\n```$/;
/** How it ended comes first, but for a warning that a `cd` will not last. */
const BAD_END =
  /^(WARNING: shell mode .*\n\n)?Command (?:exited with code (-?\d+)|(?:was )?(cancelled|terminated by signal: \w+))\.\n/;
const NO_OUTPUT = /\(Command produced no output\)$/;

const unescaped = (text: string): string => text.replace(/\\([\\`])/g, "$1");

/** Gemini stores a `!command` as a prompt that tells the model of it. Null for any other prompt. */
export function readShellRun(stamp: Stamp, prompt: string): Entry[] | null {
  const [, command, result = ""] = SHELL_RUN.exec(prompt) ?? [];
  if (command === undefined) return null;
  const [, , exitCode = 0, failure] = BAD_END.exec(result) ?? [];
  const output = result.replace(BAD_END, "$1").replace(NO_OUTPUT, "");
  return shellRun(stamp, unescaped(command), unescaped(output), failure ?? Number(exitCode));
}
