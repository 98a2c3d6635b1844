import type { Keyboard } from "@ccgram/session-core/ports";
import { plainRows } from "../shared/rows.js";
import type { Dialect } from "./dialects.js";
import { typedAfter } from "./marker.js";

const PROMPT_SIGN = /[$#%>❯](?= |$)/g;
const THEME_SIGN = /^[\p{So}\p{Sm}\p{Co}λ»›]/u;
const CONTINUATION_PROMPT = /^[a-z ]*>$/;
const PROBE_MS = 1000;

/**
 * Whether a shell without a marker waits at an empty prompt, and not in a half-typed line, a loop or `read`.
 * In doubt it does not.
 */
export async function isAtEmptyPrompt(keyboard: Keyboard, dialect: Dialect): Promise<boolean> {
  const { screen } = keyboard.first;
  const rows = plainRows(screen);
  const lastRow = rows.findLastIndex((each) => each !== "");
  const { cursor } = screen;
  if (cursor !== null && cursor.y !== lastRow) return false;
  const row = typedAfter(rows[lastRow] ?? "");
  if (
    (dialect.name !== "fish" && dialect.name !== "tcsh" && CONTINUATION_PROMPT.test(row)) ||
    /[:?]$/.test(row)
  ) {
    return false;
  }
  const signs = Array.from(row.matchAll(PROMPT_SIGN), (match) => match.index);
  const endsInOnlySign = row !== "" && signs[0] === row.length - 1;
  if (endsInOnlySign && (row.length === 1 || !(THEME_SIGN.test(row) || row.endsWith(" >")))) return true;

  // Some themes end in a folder or a branch. There only the line editor knows: on an empty line, Left stays put.
  const mayBeTheme = signs.at(-1) === row.length - 1 || (signs.length === 0 && THEME_SIGN.test(row));
  if (row === "" || !mayBeTheme || cursor === null || dialect.name === "sh") return false;
  await keyboard.press("Left");
  const moved = await keyboard.until((view) => view.screen.cursor?.x !== cursor.x, PROBE_MS);
  if (moved !== null) await keyboard.press("Right");
  // With the cursor at the start of a typed line Left stays put too, but then text follows the cursor.
  return moved === null && cursor.x >= Array.from(row).length;
}
