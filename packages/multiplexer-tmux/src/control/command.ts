/** A command's words. A nested list is a branch of `if-shell`. */
export type Command = readonly (string | readonly Command[])[];

/** One control-mode line. If a command fails, tmux drops those after it. */
export function commandLine(commands: readonly Command[]): string {
  return commands
    .map((words) =>
      words.map((word) => (typeof word === "string" ? quote(word) : `{ ${commandLine(word)} }`)),
    )
    .map((words) => words.join(" "))
    .join(" ; ");
}

/** Even inside double quotes tmux expands `$` and `~`, so all ASCII punctuation goes as octal. */
function quote(word: string): string {
  if (/^[\w-]+$/.test(word)) return word;
  const escaped = word
    .replaceAll("\0", "")
    .replace(/[^A-Za-z0-9 \x80-\uffff]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `"${escaped}"`;
}

/** For the arguments that tmux expands as formats (names, directories), where `#(…)` would run a command. */
export function literal(text: string): string {
  // tmux copies a run of `#` before `[` as it is, taking it for a style.
  return text.replace(/#+\[?/g, (run) => (run.endsWith("[") ? run : run + run));
}

/** The start of a command whose branches follow: tmux runs the first if `format` is true for `target`. */
export function condition(target: string, format: string): string[] {
  return ["if-shell", "-F", "-t", target, format];
}
