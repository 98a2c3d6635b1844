interface InputBox {
  /** Index of its first row, and of the row after its last. */
  start: number;
  end: number;
  /** `>`, `*` in YOLO mode, or `!` in shell mode. */
  marker: string;
  text: string;
}

export const BANNER = /^[ \u2580-\u259f]*Gemini CLI v\d/;

const BORDER = /^ ?(▄{10,}|▀{10,}|─{10,}|[╭╰]─{10,}[╮╯])$/;
const FIRST_ROW = /^[ │] ?([>!*])(?: (.*))?$/;
const PLACEHOLDER = /^ {2}(Type your (message|shell command)|Press '(i|Esc)' for (INSERT|NORMAL) mode)/;
/** Below the box come a footer and perhaps suggestions. Below an earlier prompt comes the conversation. */
const CONVERSATION_ROW = /^( ?[╭│╰]|[✦ℹ✕⚠─▄])/;

/** The input box, which looks just like the prompts above it. A dialog takes its place. */
export function findInputBox(rows: readonly string[]): InputBox | null {
  const start = rows.findLastIndex((row, index) => FIRST_ROW.test(row) && BORDER.test(rows[index - 1] ?? ""));
  const end = rows.findIndex((row, index) => index > start && BORDER.test(row));
  if (start < 0 || end < 0 || rows.slice(end + 1).some((row) => CONVERSATION_ROW.test(row))) return null;
  const hasStatusAbove = rows.slice(Math.max(0, start - 7), start - 1).some((row) => /^─{10,}$/.test(row));
  const [, marker = "", first = ""] = FIRST_ROW.exec(rows[start] ?? "") ?? [];
  const isEmpty = PLACEHOLDER.test(first);
  if (!isEmpty && !hasStatusAbove && rows.slice(end + 1).every((row) => row === "")) return null;
  const lines = [first, ...rows.slice(start + 1, end).map((row) => row.slice(3))];
  return {
    start,
    end,
    marker,
    text: isEmpty
      ? ""
      : lines
          .map((line) => line.replace(/ *│$/, ""))
          .join("\n")
          .trim(),
  };
}

/** The inside of the rounded box that ends the screen. Its top may have scrolled away. */
export function lastFrame(rows: readonly string[]): string[] | null {
  const bottom = rows.findLastIndex((row) => /^ ?╰─+╯$/.test(row));
  if (bottom < 0 || rows.slice(bottom + 1).some((row) => CONVERSATION_ROW.test(row))) return null;
  const top = rows.slice(0, bottom).findLastIndex((row) => !/^ ?│/.test(row));
  return rows.slice(top + 1, bottom).map(unframe);
}

export function unframe(row: string): string {
  return row
    .replace(/^ ?│ ?/, "")
    .replace(/│$/, "")
    .trimEnd();
}
