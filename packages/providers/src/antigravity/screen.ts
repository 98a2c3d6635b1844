import { UNRECOGNISED, type Screen, type ScreenReading } from "@ccgram/session-core/ports";
import { makeDialog } from "../shared/dialog.js";
import { readMenu, readPointedMenu } from "../shared/menu.js";
import { plainRows, unwrap } from "../shared/rows.js";

const ROWS_ABOVE = 10;
const MAX_ROWS_BELOW = 4;
const KEY_HINT = /\b(enter|esc|navigate|select|confirm)\b|↑/i;
const APPROVAL = /^(yes|allow|approve|accept|run|proceed|trust)\b/i;

/** Nothing is known of this agent's screens, so a menu with a cursor near the bottom gets a key pad. */
export function readUnknownScreen(screen: Screen): ScreenReading {
  const unframed = plainRows(screen).map((row) => row.replace(/^ ?[│┃]|[│┃]$/g, "").trimEnd());
  const rows = unframed.slice(0, unframed.findLastIndex((row) => row !== "") + 1);
  const numbered = readMenu(rows, { below: "description" });
  const isNumbered = numbered?.items.some((item) => item.selected) ?? false;
  const menu = isNumbered ? numbered : readPointedMenu(rows);
  const below = rows.slice(menu?.end).filter((row) => /\w/.test(row));
  const isOpen =
    menu !== null && below.length <= MAX_ROWS_BELOW && (isNumbered || KEY_HINT.test(unwrap(below)));
  // A guess must not hold up prompts, unless their Enter could approve something.
  const dialog = isOpen
    ? makeDialog(rows.slice(Math.max(0, menu.start - ROWS_ABOVE)), {
        question:
          rows
            .slice(0, menu.start)
            .findLast((row) => /\w/.test(row))
            ?.trim() ?? "",
        blocking: menu.items.some(({ label }) => APPROVAL.test(label)),
      })
    : null;
  return { ...UNRECOGNISED, dialog };
}
