import type { Screen } from "@ccgram/session-core/ports";
import { readMenu, type Menu } from "../shared/menu.js";
import { plainRows } from "../shared/rows.js";
import { withoutSidePanel } from "./side-panel.js";

/** A rule across the pane. The conversation's own rules are indented. */
const RULE = /^[─▔]{3,}/;
const PROMPT = /^[❯>!]( |$)/;
const KEY_HINT = /\b(esc to (?!interrupt)\w+|enter to (confirm|select|continue|save|submit))/i;
/** Below a dialog that leaves the keyboard to the input box. */
const DEFERRED = /^ {2}(Send or clear your message|You can answer in a moment)/;

/** Row indexes of the rules around the input box. */
export interface Box {
  top: number;
  bottom: number;
}

export interface Layout {
  /** Without the side panel. */
  screen: Screen;
  rows: string[];
  width: number;
  box: Box | null;
  /** A dialog's rows, below its top rule. */
  frame: string[] | null;
  /** The index of the frame's first row on the screen. */
  frameStart: number;
  /** False when the dialog is taller than the pane. */
  isWhole: boolean;
}

function findBox(rows: readonly string[]): Box | null {
  const bottom = rows.findLastIndex((row) => RULE.test(row));
  const top = rows.findLastIndex((row, index) => index < bottom && RULE.test(row));
  // A tall draft scrolls its first row away, and the rule says so.
  if (!/↑ \d+ more/.test(rows[top] ?? "") && (top < 0 || !PROMPT.test(rows[top + 1] ?? ""))) return null;
  // A Claude that has quit can leave its box on the screen, where the next one has not drawn yet.
  if (rows.slice(bottom).some((row) => row.startsWith("Resume this session with"))) return null;
  // An echoed prompt can stand between an old rule and a dialog's, but then replies follow it in column 0.
  return rows.slice(top + 2, bottom).every((row) => row === "" || row.startsWith("  "))
    ? { top, bottom }
    : null;
}

/** The index after the last row of content. The conversation's title may be drawn on a rule below a dialog. */
function contentEnd(rows: readonly string[]): number {
  return rows.findLastIndex((row) => row !== "" && !RULE.test(row)) + 1;
}

function endsInDialog(rows: readonly string[]): boolean {
  const end = contentEnd(rows);
  const lastParagraph = rows.slice(rows.lastIndexOf("", end - 1) + 1, end).slice(-3);
  if (lastParagraph.some((row) => row.startsWith("  Showing detailed transcript"))) return true;
  if (lastParagraph.some((row) => RULE.test(row))) return false;
  if (KEY_HINT.test(lastParagraph.join(" ").replace(/\s+/g, " "))) return true;
  // Earlier versions showed no key hint.
  const menu = readMenu(rows, { below: "label" });
  return (
    menu?.end === end && menu.items.some((item) => item.selected) && !PROMPT.test(rows[menu.start] ?? "")
  );
}

export function readLayout(whole: Screen): Layout {
  const screen = withoutSidePanel(whole);
  const screenRows = plainRows(screen);
  // Earlier versions ruled off a last row of questions that is not a choice.
  const chat = screenRows.findLastIndex((row) => /^[ ❯]+(\d\. )?Chat about this$/.test(row));
  const rows = screenRows.map((row, index) => (index === chat || index === chat - 1 ? "" : row));
  // The rules span the pane, for a backend that does not give its width.
  const seen = { screen, rows, width: screen.cols || Math.max(...rows.map((row) => row.length)) };
  const found = findBox(rows);
  // The box's own footer also gives key hints, but directly below it.
  const footerEnd = found ? rows.indexOf("", found.bottom) : 0;
  const isOpen = footerEnd >= 0 && contentEnd(rows) > footerEnd && endsInDialog(rows);
  const box = isOpen ? null : found;

  let end = isOpen ? contentEnd(rows) : -1;
  if (box)
    end = rows.findLastIndex((row, index) => index < box.top && index > box.top - 7 && DEFERRED.test(row));
  if (end < 0) return { ...seen, box, frame: null, frameStart: 0, isWhole: true };
  const frameStart = rows.findLastIndex((row, index) => index < end && RULE.test(row)) + 1;
  return { ...seen, box, frame: rows.slice(frameStart, end), frameStart, isWhole: frameStart > 0 };
}

/** The paragraph that stands directly above a menu, and where it starts. */
export function paragraphAbove(frame: readonly string[], menu: Menu): { rows: string[]; start: number } {
  const end = frame.findLastIndex((row, index) => index < menu.start && row !== "") + 1;
  const start = frame.findLastIndex((row, index) => index < end && /^\s*[─╌]*$/.test(row)) + 1;
  return { rows: frame.slice(start, end).map((row) => row.replace(/^\s*│/, "")), start };
}
