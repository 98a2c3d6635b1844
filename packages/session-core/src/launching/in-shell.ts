import { shellWord, type Keyboard } from "../ports/index.js";
import type { Tracker } from "../tracking/tracker.js";
import type { Start } from "./plan.js";

/** A line editor would take a control character for a key, so such a name is spelled out in octal. */
function folderWord(directory: string): string {
  if (!/\p{Cc}/u.test(directory)) return shellWord(directory);
  const octal = (text: string): string =>
    Array.from(Buffer.from(text), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  // The slash keeps a final newline.
  return `"$(printf '${directory.replace(/[^\w/.-]+/g, octal)}/')"`;
}

/**
 * The line that runs `command` in `directory` or not at all, since a profile can take a new shell anywhere.
 * With no command it is the shell itself that must be there.
 */
export function inFolder(directory: string, command: string | null): string {
  const enter = `cd ${folderWord(directory)}`;
  if (command === null) return `${enter} || exit`;
  // `&&` guards only the first of several commands, and the shells have no way of grouping in common.
  return `${enter} && ${/[;&|#\n]/.test(command) ? `eval ${shellWord(command)}` : command}`;
}

/** Starts an agent in the shell that an earlier one left behind. */
export async function typeLaunch(
  tracker: Tracker,
  keyboard: Keyboard,
  { provider, yolo, directory, command, reopens }: Start,
): Promise<void> {
  const line = inFolder(directory, command);
  // A half-typed line would otherwise run with ours. The shell keeps it for Ctrl-Y.
  await keyboard.press("C-u");
  await keyboard.paste(line);
  await keyboard.press("Enter");
  await tracker.update(({ memory }) => {
    memory.cwd = directory;
    memory.launching = { provider, yolo, reopens, atMs: Date.now() };
  });
}
