import type { InputOutcome, Keyboard, View } from "@ccgram/session-core/ports";
import { CONFIRM_MS, unconfirmed } from "../shared/outcomes.js";
import { pasteAndSee } from "../shared/submit.js";
import { readLayout } from "./layout.js";

/** Earlier versions cannot unfold a paste, and wrap none. */
const UNFOLD_HINT_MS = 1000;
const LEFT_IN_THE_BOX = unconfirmed("The text stands in Claude's input box, and was not submitted.");

function footerOf(view: View): string[] {
  const { rows, box } = readLayout(view.screen);
  return rows.slice(box?.bottom ?? rows.length);
}

const offersToUnfold = (view: View): boolean => footerOf(view).some((row) => row.includes("paste again"));
export const isInserting = (view: View): boolean =>
  footerOf(view).some((row) => /^\s*-- INSERT --/.test(row));

/** Vim's normal mode ignores Backspace, and looks like no vim at all. `i` leaves it, and elsewhere is erased again. */
async function makeEditable(before: View, keyboard: Keyboard): Promise<boolean> {
  if (isInserting(before)) return true;
  await keyboard.type("i");
  const view = await keyboard.until((next) => isInserting(next) || next.draft === "i", CONFIRM_MS);
  if (view?.draft !== "i") return view !== null;
  await keyboard.press("BSpace");
  return (await keyboard.until((next) => next.draft === "", CONFIRM_MS)) !== null;
}

/**
 * Claude folds a long paste into a placeholder, unfolds it when it is pasted again, and stops wrapping it once it
 * has been edited. The edit removes a last character that was added for the purpose. Null once the text stands.
 */
export async function pasteAsTyped(
  text: string,
  before: View,
  keyboard: Keyboard,
): Promise<InputOutcome | null> {
  if (!(await makeEditable(before, keyboard)))
    return unconfirmed("Claude's input box did not follow the keys.");
  const spare = text.trimEnd().endsWith("¤") ? "§" : "¤";
  const dropped = await pasteAndSee(keyboard, text + spare);
  if (dropped) return dropped;
  const hasSpare = (view: View): boolean => view.draft?.endsWith(spare) ?? false;
  const folded = await keyboard.until((view) => hasSpare(view) || offersToUnfold(view), UNFOLD_HINT_MS);
  if (!folded) {
    // One key removes the whole placeholder.
    await keyboard.press("BSpace");
    if (!(await keyboard.until((view) => view.draft === "", CONFIRM_MS))) return LEFT_IN_THE_BOX;
    return pasteAndSee(keyboard, text);
  }
  if (!hasSpare(folded)) await keyboard.paste(text + spare);
  if (!(await keyboard.until(hasSpare, CONFIRM_MS))) return LEFT_IN_THE_BOX;
  await keyboard.press("BSpace");
  const edited = await keyboard.until((view) => Boolean(view.draft) && !hasSpare(view), CONFIRM_MS);
  return edited ? null : LEFT_IN_THE_BOX;
}
