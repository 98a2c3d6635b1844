export interface View {
  history: string[];
  draft: string;
  isWorking: boolean;
  /** How often the mode has been cycled. */
  mode: number;
  dialog?: { command: string; selected: number } | undefined;
}

const MODES = ["⏸ manual mode on", "⏵⏵ accept edits on", "⏸ plan mode on", "⏵⏵ auto mode on"];

export const CHOICES = ["yes", "always", "auto", "no"] as const;

function dialogLines(
  { command, selected }: NonNullable<View["dialog"]>,
  columns: number,
  cwd: string,
): string[] {
  const labels = [
    "Yes",
    `Yes, and always allow access to ${cwd} from this project`,
    "Yes, and switch to auto mode · auto mode handles these prompts for you",
    "No",
  ];
  return [
    " Bash command",
    " Run a scripted command",
    "",
    "╌".repeat(columns),
    ...wrap(command, columns - 2).map((line) => ` ${line}`),
    "╌".repeat(columns),
    "",
    " Do you want to proceed?",
    ...labels.map((label, index) => ` ${index === selected ? "❯" : " "} ${index + 1}. ${label}`),
    "",
    " tab to amend · esc to cancel",
  ];
}

function wrap(text: string, width: number): string[] {
  const printable = text.replace(/[^\P{Cc}\n]/gu, " ");
  return printable.split("\n").flatMap((line) => line.match(new RegExp(`.{1,${width}}`, "gu")) ?? [""]);
}

function inputLines({ draft, isWorking, mode }: View, columns: number, rule: string): string[] {
  const lines = wrap(draft, columns - 4).map((line, index) => `${index === 0 ? "❯\u00a0" : "  "}${line}`);
  const hint = isWorking ? " · esc to interrupt" : draft ? "" : " · ? for shortcuts";
  const shown = lines.length > 12 ? [...lines.slice(0, 1), ...lines.slice(-11)] : lines;
  return [`${shown.join("\n")}\x1b[7m \x1b[0m`, rule, `  ${MODES[mode % MODES.length]}${hint}`].flatMap(
    (part) => part.split("\n"),
  );
}

/** The bytes that draw a whole screen as Claude Code lays it out. */
export function render(view: View, columns: number, rows: number, cwd: string): string {
  const rule = `\x1b[38;5;244m${"─".repeat(columns)}\x1b[39m`;
  const bottom = [
    rule,
    ...(view.dialog ? dialogLines(view.dialog, columns, cwd) : inputLines(view, columns, rule)),
  ];
  const room = Math.max(rows - bottom.length - 1, 1);
  const top = view.history.flatMap((entry) => [...wrap(entry, columns - 2), ""]).slice(-room);
  const lines = [...top, ...Array.from({ length: room + 1 - top.length }, () => ""), ...bottom].slice(-rows);
  return lines.map((line, row) => `\x1b[${row + 1};1H\x1b[2K${line}`).join("");
}

/** Alternate screen, bracketed paste, no cursor, no wrapping, and Claude's title. */
export const ENTER_SCREEN = "\x1b[?1049h\x1b[?2004h\x1b[?25l\x1b[?7l\x1b]0;✳ Claude Code\x07";
export const LEAVE_SCREEN = "\x1b[?1049l\x1b[?2004l\x1b[?25h\x1b[?7h";
