import type { RequestOption } from "@ccgram/protocol";
import type { Dialog, InputOutcome, Keyboard, View } from "@ccgram/session-core/ports";
import type { Menu } from "./menu.js";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "./outcomes.js";
import { squash } from "./rows.js";

export const NO_SUCH_CHOICE = refused("That choice is no longer on the screen.");

/** The one entry with this label, however it was wrapped. Null if there is none or several. */
export function findByLabel<T extends Pick<RequestOption, "label">>(
  entries: readonly T[],
  label: string,
): T | null {
  const found = entries.filter((entry) => squash(entry.label) === squash(label));
  return found.length === 1 ? (found[0] ?? null) : null;
}

/** The next dialog can look the same and follow between two looks. Then only its call tells it apart. */
export function isShowing(view: View, dialog: Dialog): boolean {
  const [shown, asked] = [view.dialog?.tool?.toolCallId, dialog.tool?.toolCallId];
  return view.dialog?.identity === dialog.identity && (!shown || !asked || shown === asked);
}

/** `done` once the dialog has closed or moved on. */
export async function confirmClosed(dialog: Dialog, keyboard: Keyboard): Promise<InputOutcome> {
  const closed = await keyboard.until((view) => !isShowing(view, dialog), CONFIRM_MS);
  return closed ? DONE : unconfirmed("The answer was typed, but the dialog is still open.");
}

/** Presses the digit that stands beside the label now. */
export async function chooseByDigit(
  dialog: Dialog,
  label: string,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  const view = await keyboard.look();
  const option = isShowing(view, dialog) ? findByLabel(view.dialog?.options ?? [], label) : null;
  if (option?.id.length !== 1) return NO_SUCH_CHOICE;
  await keyboard.press(option.id);
  return confirmClosed(dialog, keyboard);
}

/** Moves the cursor until it is seen on the label. False if it cannot be put there. */
export async function moveCursorTo(
  dialog: Dialog,
  label: string,
  keyboard: Keyboard,
  menuOf: (view: View) => Menu | null,
): Promise<boolean> {
  const stepsLeft = (view: View): number | null => {
    const items = (isShowing(view, dialog) && menuOf(view)?.items) || [];
    const wanted = findByLabel(items, label);
    const at = items.findIndex((item) => item.selected);
    return wanted && at >= 0 ? items.indexOf(wanted) - at : null;
  };
  let steps = stepsLeft(await keyboard.look());
  for (let presses = 0; steps && presses < 50; presses++) {
    const before = steps;
    await keyboard.press(steps > 0 ? "Down" : "Up");
    const moved = await keyboard.until((view) => stepsLeft(view) !== before, CONFIRM_MS);
    steps = moved && stepsLeft(moved);
  }
  return steps === 0;
}

/** For a menu without digits. Enter is pressed only once the cursor is seen on the label. */
export async function chooseByCursor(
  dialog: Dialog,
  label: string,
  keyboard: Keyboard,
  menuOf: (view: View) => Menu | null,
): Promise<InputOutcome> {
  if (!(await moveCursorTo(dialog, label, keyboard, menuOf))) return NO_SUCH_CHOICE;
  await keyboard.press("Enter");
  return confirmClosed(dialog, keyboard);
}
