import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, Dialog, InputOutcome, Keyboard, View } from "@ccgram/session-core/ports";
import { chooseByDigit, confirmClosed, findByLabel, isShowing, NO_SUCH_CHOICE } from "../shared/choose.js";
import { CONFIRM_MS, unconfirmed } from "../shared/outcomes.js";
import { REVIEW } from "./questions.js";

/** Gemini takes an Enter that closely follows a paste as a new line. Counted from the echo. */
export const PASTE_GAP_MS = 60;

const MAX_STEPS = 32;
const STUCK = unconfirmed("The dialog did not follow the keys, so the answer was not submitted.");

interface Cursor {
  /** The row's digit, or `Done`. */
  id: string;
  checked: boolean;
  /** A text field, which takes digits as text. */
  isField: boolean;
}

function cursorIn(view: View): Cursor | null {
  const text = view.dialog?.text ?? "";
  const [, id, box] = /^● +(\d+|Done)\.?(?: +\[(.)\])?/m.exec(text) ?? [];
  return id === undefined
    ? null
    : { id, checked: box !== undefined && box !== " ", isField: /^Enter to submit/m.test(text) };
}

/** Presses a key and waits until the cursor or its tick has moved. Null if the dialog has gone. */
async function step(dialog: Dialog, key: string, from: Cursor, keyboard: Keyboard): Promise<Cursor | null> {
  await keyboard.press(key);
  const view = await keyboard.until((next) => {
    const cursor = cursorIn(next);
    return (
      !isShowing(next, dialog) ||
      (cursor !== null && (cursor.id !== from.id || cursor.checked !== from.checked))
    );
  }, CONFIRM_MS);
  return view && isShowing(view, dialog) ? cursorIn(view) : null;
}

/** The list scrolls and wraps around, so each row is visited: the desk may have ticked one that is hidden. */
async function tick(
  dialog: Dialog,
  wanted: readonly string[],
  start: Cursor,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  const unseen = new Set(dialog.options.map(({ id }) => id));
  let cursor: Cursor | null = start;
  for (let steps = 0; cursor && steps < MAX_STEPS; steps++) {
    const isWrong = unseen.has(cursor.id) && cursor.checked !== wanted.includes(cursor.id);
    if (!isWrong) unseen.delete(cursor.id);
    if (cursor.id === "Done" && unseen.size === 0) {
      await keyboard.press("Enter");
      return confirmClosed(dialog, keyboard);
    }
    cursor = await step(dialog, isWrong ? cursor.id : "Down", cursor, keyboard);
  }
  return STUCK;
}

async function write(
  dialog: Dialog,
  text: string,
  start: Cursor | null,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  let cursor = start;
  for (let steps = 0; cursor && !cursor.isField && steps < MAX_STEPS; steps++) {
    cursor = await step(dialog, "Down", cursor, keyboard);
  }
  // A question that takes only text has no list.
  if (start && !cursor?.isField) return STUCK;
  const before = await keyboard.look();
  if (!isShowing(before, dialog)) return NO_SUCH_CHOICE;
  await keyboard.paste(text);
  if (!(await keyboard.until((view) => view.dialog?.text !== before.dialog?.text, CONFIRM_MS))) return STUCK;
  await sleep(PASTE_GAP_MS);
  if (!isShowing(await keyboard.look(), dialog)) return STUCK;
  await keyboard.press("Enter");
  return confirmClosed(dialog, keyboard);
}

async function answerPage(dialog: Dialog, answer: Answer, keyboard: Keyboard): Promise<InputOutcome> {
  const view = await keyboard.look();
  if (!isShowing(view, dialog)) return NO_SUCH_CHOICE;
  const cursor = cursorIn(view);
  if (answer.type === "text")
    return dialog.freeText ? write(dialog, answer.text, cursor, keyboard) : NO_SUCH_CHOICE;
  const wanted = answer.labels.flatMap((label) => findByLabel(dialog.options, label)?.id ?? []);
  if (wanted.length !== answer.labels.length) return NO_SUCH_CHOICE;
  if (dialog.question === REVIEW) {
    await keyboard.press("Enter");
    return confirmClosed(dialog, keyboard);
  }
  if (dialog.multiSelect) return cursor ? tick(dialog, wanted, cursor, keyboard) : NO_SUCH_CHOICE;
  if (cursor?.isField && !(await step(dialog, "Up", cursor, keyboard))) return STUCK;
  return chooseByDigit(dialog, answer.labels[0] ?? "", keyboard);
}

export async function answerDialog(
  dialog: Dialog,
  answer: Answer,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  const outcome = await answerPage(dialog, answer, keyboard);
  if (outcome.type !== "done" || dialog.kind !== "question" || dialog.question === REVIEW) return outcome;
  // After the last of several questions comes a page that only repeats the answers.
  const next = (await keyboard.look()).dialog;
  if (next?.question !== REVIEW || next.text.includes("□")) return outcome;
  await keyboard.press("Enter");
  return confirmClosed(next, keyboard);
}
