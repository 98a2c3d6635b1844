import { randomInt } from "node:crypto";
import { join } from "node:path";
import type { InputOutcome, Keyboard, ShellProvider, View } from "@ccgram/session-core/ports";
import { replaceFile } from "../shared/files.js";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "../shared/outcomes.js";
import { plainRows } from "../shared/rows.js";
import type { ProviderSettings } from "../shared/settings.js";
import { interactiveDialect, type Dialect } from "./dialects.js";
import { isAtEmptyPrompt } from "./empty-prompt.js";
import { findMarkers, promptId, safeStyle, typedAfter } from "./marker.js";
import { asOneLine } from "./one-line.js";
import { readShell } from "./read.js";

const MAX_REMEMBERED_COMMANDS = 256;
/** Without a line editor the terminal cuts a longer line (on macOS), and the rest would run. */
const MAX_PLAIN_LINE_BYTES = 1000;
const PROGRAM_RUNNING = "A program is running in this terminal.";
const NOT_AT_PROMPT = "The shell is not at an empty prompt. Finish or clear its line first.";

function dialectInFront({ processes }: Keyboard): Dialect | null {
  return interactiveDialect(processes[0]?.argv ?? []);
}

function newTag(dialect: Dialect): string {
  return dialect.name.charAt(0) + String.fromCharCode(...Array.from({ length: 3 }, () => randomInt(97, 123)));
}

export function createShellProvider(
  settings: Pick<ProviderSettings, "stateDirectory" | "shell">,
): ShellProvider {
  const style = safeStyle(settings.shell);
  /** A command can clear the screen or scroll its own line away before the next look. */
  const typed = new Map<string, string>();
  const reader = { style, typedAt: (id: string): string | undefined => typed.get(id) };

  /** The id of the empty marked prompt that ends the screen, which may wrap over rows. */
  function waitingPrompt({ screen }: View): string | null {
    const rows = plainRows(screen);
    const text = rows.join("");
    const marker = findMarkers(text, style).at(-1);
    const lastRow = rows.findLast((row) => row !== "") ?? "";
    const isOnLastRow = marker !== undefined && marker.end > text.length - lastRow.length;
    return isOnLastRow && typedAfter(text.slice(marker.end)) === "" ? promptId(marker) : null;
  }

  async function saveScript(dialect: Dialect): Promise<string> {
    const file = join(settings.stateDirectory, "shell", `prompt.${dialect.name}`);
    await replaceFile(file, dialect.script(style), 0o600);
    return file;
  }

  async function setUp(keyboard: Keyboard): Promise<InputOutcome> {
    if (waitingPrompt(keyboard.first) !== null) return DONE;
    const dialect = dialectInFront(keyboard);
    if (dialect === null) return refused(PROGRAM_RUNNING, true);
    const isBusy = readShell(plainRows(keyboard.first.screen).join("\n"), null, reader).marked;
    if (isBusy || !(await isAtEmptyPrompt(keyboard, dialect))) return refused(NOT_AT_PROMPT, true);
    // The leading space keeps it out of most histories.
    await keyboard.paste(` ${dialect.load(await saveScript(dialect), newTag(dialect))}`);
    await keyboard.press("Enter");
    const isMarked = await keyboard.until((view) => waitingPrompt(view) !== null, CONFIRM_MS);
    return isMarked ? DONE : unconfirmed("The shell's prompt did not take the marker. Look at the screen.");
  }

  async function run(text: string, keyboard: Keyboard): Promise<InputOutcome> {
    const command = text.replace(/\r\n?/g, "\n").trim();
    const line = asOneLine(command);
    const dialect = dialectInFront(keyboard)?.name;
    const prompt = waitingPrompt(keyboard.first);
    if (prompt === null) return refused(NOT_AT_PROMPT, true);
    // A program's output can end in a marker too, as when it shows a saved screen.
    if (dialect === undefined) return refused(PROGRAM_RUNNING, true);
    if (command === "") return refused("The command is empty.");
    if (/\p{Cc}/u.test(line)) return refused("A command cannot hold control characters.");
    if (dialect === "tcsh" && line !== command)
      return refused("tcsh takes one line at a time, without tabs.");
    if (dialect === "sh" && Buffer.byteLength(line) > MAX_PLAIN_LINE_BYTES) {
      return refused(`This shell takes at most ${MAX_PLAIN_LINE_BYTES} bytes in one command.`);
    }
    await keyboard.paste(line);
    typed.set(prompt, command);
    for (const id of [...typed.keys()].slice(0, -MAX_REMEMBERED_COMMANDS)) typed.delete(id);
    await keyboard.press("Enter");
    // Until the shell shows the line, a second command would find the prompt still empty.
    const isTaken = await keyboard.until((view) => waitingPrompt(view) !== prompt, CONFIRM_MS);
    return isTaken ? DONE : unconfirmed("The shell has not shown the command. Look at the screen.");
  }

  return {
    kind: "shell",
    name: "shell",
    label: "Shell",
    aliases: ["sh", "bash"],
    toolbar: [
      ["screen", "ctrlc", "live"],
      ["enter", "eof", "susp"],
      ["last", "getfile", "esc", "close"],
    ],
    matches: (argv) => interactiveDialect(argv) !== null,
    isInstalled: async () => true,
    shell: { setUp, run, read: (text, state) => readShell(text, state, reader) },
  };
}
