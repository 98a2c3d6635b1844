export interface Composer {
  /** Index of its first row, and of the row after its last. */
  start: number;
  end: number;
}

const RULE = /^─{10,}$/;
const FIRST_ROW = /^[›!]( |$)/;
const MAX_FOOTER_ROWS = 4;

/** The input box. A dialog takes its place, so finding it also means that none is open. */
export function findComposer(rows: readonly string[]): Composer | null {
  const start = rows.findLastIndex((row) => FIRST_ROW.test(row));
  if (start < 0) return null;
  if (RULE.test(rows[start - 1] ?? "")) {
    const end = rows.findIndex((row, index) => index > start && RULE.test(row));
    return end < 0 ? null : { start, end };
  }
  // Older versions draw no rules, so there the footer tells the box from an earlier prompt or a menu.
  const last = rows.findLastIndex((row) => row !== "");
  const end = rows.lastIndexOf("", last);
  const footer = rows.slice(end + 1, last + 1);
  const isBox =
    end > start &&
    footer.length <= MAX_FOOTER_ROWS &&
    /for shortcuts|% (context )?left|to queue/.test(footer.join(" ")) &&
    rows.slice(start + 1, end).every((row) => row === "" || row.startsWith("  "));
  return isBox ? { start, end } : null;
}
