import { stripVTControlCharacters } from "node:util";
import type { Screen } from "@ccgram/session-core/ports";

/** Equal for texts that differ only in how they were wrapped or indented. */
export function squash(text: string): string {
  return text.replace(/\s+/g, "");
}

/** What survives wrapping and the rendering of Markdown. */
export function letters(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}

function tidy(row: string): string {
  return row.replaceAll("\u00a0", " ").trimEnd();
}

/** One string for each row, without styles or trailing spaces. */
export function plainRows(screen: Pick<Screen, "text">): string[] {
  return stripVTControlCharacters(screen.text).split("\n").map(tidy);
}

interface Style {
  dim: boolean;
  inverse: boolean;
}

interface StyledRun extends Style {
  text: string;
}

const UNSTYLED: Style = { dim: false, inverse: false };

function restyle(style: Style, parameters: string): Style {
  const codes = parameters.split(";");
  let next = { ...style };
  for (let index = 0; index < codes.length; index++) {
    const word = codes[index] ?? "";
    const code = Number(word.split(":", 1)[0]);
    // An extended colour is followed by numbers that are not attributes.
    const extra = /^[345]8$/.test(word) ? (codes[index + 1] === "5" ? 2 : 4) : 0;
    if (code === 0) next = { ...UNSTYLED };
    else if (code === 2 || code === 22) next.dim = code === 2;
    else if (code === 7 || code === 27) next.inverse = code === 7;
    index += extra;
  }
  return next;
}

/** The same rows as `plainRows`, as runs of one style. A style lasts across rows, as tmux writes it. */
export function styledRows(screen: Pick<Screen, "text">): StyledRun[][] {
  let style = UNSTYLED;
  return screen.text.split("\n").map((row) =>
    row.split(/\x1b\[([\d;:]*)m/).flatMap((piece, index) => {
      if (index % 2 === 1) style = restyle(style, piece);
      else if (piece !== "") return [{ ...style, text: stripVTControlCharacters(piece) }];
      return [];
    }),
  );
}

/** A row without its placeholder, whose first letter may be drawn as the cursor rather than dim. */
export function typedText(runs: readonly StyledRun[]): string {
  const typed = runs.filter((run, index) => !run.dim && !(run.inverse && runs[index + 1]?.dim));
  return tidy(typed.map((run) => run.text).join(""));
}

export function indentOf(row: string): number {
  return row.length - row.trimStart().length;
}

/** Rows as one text, without their common indent or blank rows at either end. */
export function dedent(rows: readonly string[]): string {
  const indent = Math.min(...rows.filter((row) => row !== "").map(indentOf));
  return rows
    .map((row) => row.slice(indent))
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

/** Rows of one wrapped paragraph as one line. */
export function unwrap(rows: readonly string[]): string {
  return rows.join(" ").replace(/\s+/g, " ").trim();
}
