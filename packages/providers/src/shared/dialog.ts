import { dialogOf, type Dialog } from "@ccgram/session-core/ports";
import { dedent, squash } from "./rows.js";

/** What a dialog's rows say, whatever the width, the cursor and the ticks. */
export function dialogIdentity(rows: readonly string[]): string {
  const still = rows.map((row) => row.replace(/^\s*[❯›●→]/, "").replace(/(?<=^\s*\d+[.)] +)\[[ x✔✓X]\]/, ""));
  return squash(still.join("").replace(/[\u2500-\u259f]/g, ""));
}

/** Rows as text for a small screen: no rules, no runs of blank rows. */
export function dialogText(rows: readonly string[]): string {
  return dedent(rows.map((row) => (/^\s*[\u2500-\u259f]{3,}$/.test(row) ? "" : row))).replace(
    /\n{3,}/g,
    "\n\n",
  );
}

/** A blocking dialog with a key pad, unless `fields` say more. Give `identity` if some rows come and go. */
export function makeDialog(rows: readonly string[], fields: Partial<Dialog> = {}): Dialog {
  const text = dialogText(rows);
  const question = text.split("\n", 1)[0]?.trim() ?? "";
  return dialogOf({ identity: dialogIdentity(rows), text, question, ...fields });
}
