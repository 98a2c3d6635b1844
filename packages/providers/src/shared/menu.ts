import type { RequestOption } from "@ccgram/protocol";
import { indentOf } from "./rows.js";

export interface MenuItem {
  /** The digit shown, or the position from 1 in a menu without numbers. */
  id: string;
  label: string;
  description: string | null;
  /** The cursor is on it. */
  selected: boolean;
  /** Null without a tick box. */
  checked: boolean | null;
}

export interface Menu {
  items: MenuItem[];
  /** Index of its first row, and of the row after its last. */
  start: number;
  end: number;
}

interface MenuStyle {
  /** What an indented row below an item is. A description's own second row always continues it. */
  below: "label" | "description";
  /** With `below: "description"`: the pane's width, so that a label that filled its row still wraps. */
  width?: number;
}

const CURSOR = "[❯›>●→]";
const NUMBERED = new RegExp(`^(\\s*(?:(${CURSOR}) +)?)(\\d{1,2})[.)] +(?:\\[([ x✔✓X])\\] +)?(\\S.*)$`);
const POINTED = new RegExp(`^\\s*${CURSOR} (?=\\S)`);

function readItem(rows: readonly string[], style: MenuStyle): MenuItem {
  const [, , cursor, id = "", box, rest = ""] = NUMBERED.exec(rows[0] ?? "") ?? [];
  // A description may stand in a second column.
  const [label = "", ...described] = rest.split(/ {2,}/);
  const labelled = [label];
  const labelColumn = (rows[0]?.length ?? 0) - rest.length;
  const hasColumns = described.length > 0;
  rows.slice(1).forEach((row, index) => {
    const text = row.trim();
    const wordLength = text.split(" ", 1)[0]?.length ?? 0;
    const hadNoRoom = (rows[index]?.length ?? 0) + 1 + wordLength > (style.width || Infinity) - 2;
    if (hasColumns && indentOf(row) <= labelColumn) {
      const [more = "", ...beside] = text.split(/ {2,}/);
      labelled.push(more);
      described.push(...beside);
    } else if (described.length === 0 && (style.below === "label" || hadNoRoom)) labelled.push(text);
    else described.push(text);
  });
  return {
    id,
    label: labelled.join(" "),
    description: described.join(" ") || null,
    selected: cursor !== undefined,
    checked: box === undefined ? null : box !== " ",
  };
}

/**
 * The last run of two or more consecutively numbered rows. Numbered prose looks the same, so callers also
 * need a cursor, a frame or a key hint. Box borders must have been removed.
 */
export function readMenu(rows: readonly string[], style: MenuStyle): Menu | null {
  let found: Menu | null = null;
  for (let start = 0; start < rows.length; start++) {
    const first = NUMBERED.exec(rows[start] ?? "");
    if (!first) continue;
    const column = first[1]?.length ?? 0;
    const groups = [[rows[start] ?? ""]];
    let end = start + 1;
    for (; end < rows.length; end++) {
      const row = rows[end] ?? "";
      const next = NUMBERED.exec(row);
      const isInLine = Math.abs((next?.[1]?.length ?? Infinity) - column) <= 1;
      if (isInLine && Number(next?.[3]) === Number(first[3]) + groups.length) groups.push([row]);
      else if (indentOf(row) > column) groups.at(-1)?.push(row);
      else break;
    }
    if (groups.length < 2) continue;
    found = { items: groups.map((group) => readItem(group, style)), start, end };
    start = end - 1;
  }
  return found;
}

/** The last menu without numbers: the row with a cursor and its neighbours in the same column. */
export function readPointedMenu(rows: readonly string[]): Menu | null {
  const at = rows.findLastIndex((row) => POINTED.test(row));
  const column = POINTED.exec(rows[at] ?? "")?.[0].length;
  if (column === undefined) return null;
  const isItem = (index: number): boolean => indentOf(rows[index] ?? "") === column;
  let start = at;
  let end = at + 1;
  while (isItem(start - 1)) start--;
  while (isItem(end)) end++;
  if (end - start < 2) return null;
  const items = rows.slice(start, end).map((row, index) => ({
    id: String(index + 1),
    label: row.slice(column),
    description: null,
    selected: start + index === at,
    checked: null,
  }));
  return { items, start, end };
}

/** What a permission or plan choice does. Any yes that reaches beyond this one call counts as lasting. */
function optionKind(label: string): RequestOption["kind"] {
  const lasting =
    /always|session|don['’]t ask|remember|never|future|auto[- ]|(?<!manually )accept edits|bypass|allow all/i;
  if (/^(yes|allow|approve|accept|trust)\b/i.test(label)) {
    return lasting.test(label) || /^yes, (and|allow)\b/i.test(label) ? "allow_always" : "allow_once";
  }
  return lasting.test(label) ? "reject_always" : "reject_once";
}

/** The choices of a permission or a plan. */
export function decisionOptions(items: readonly MenuItem[]): RequestOption[] {
  return items.map(({ id, label, description }) => ({ id, label, description, kind: optionKind(label) }));
}

/** The choices of a question, where "No" is an answer like any other. */
export function answerOptions(items: readonly MenuItem[]): RequestOption[] {
  return items.map(({ id, label, description }) => ({ id, label, description, kind: "allow_once" }));
}
