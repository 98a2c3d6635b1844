import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, Dialog, InputOutcome, Keyboard, View } from "@ccgram/session-core/ports";
import { chooseByDigit, confirmClosed, findByLabel, isShowing, NO_SUCH_CHOICE } from "../shared/choose.js";
import { CONFIRM_MS, unconfirmed } from "../shared/outcomes.js";
import { REVIEW } from "./questions.js";

/** Gemini takes an Enter that closely follows a paste as a new line. Counted from the echo. */
export const PASTE_GAP_MS = 60;

const MAX_STEPS = 32;
/** A row that has just got the cursor can miss a key. */
const ARROW_MS = 1000;
const STUCK = unconfirmed("The dialog did not follow the keys, so the answer was not submitted.");

/** The visible part of a dialog's list. */
interface List {
  /** The digit of the row with the cursor, or `Done`. */
  at: string;
  /** The cursor is in a text field, which takes digits as text. */
  inField: boolean;
  ticks: { id: string; checked: boolean }[];
}

function listIn(view: View): List | null {
  const text = view.dialog?.text ?? "";
  const at = /^● +(\d+|Done)/m.exec(text)?.[1];
  const ticks = Array.from(text.matchAll(/^[● ] +(\d+)\. +\[(.)\]/gm), ([, id = "", box]) => ({
    id,
    checked: box !== " ",
  }));
  return at === undefined ? null : { at, inField: /^Enter to submit/m.test(text), ticks };
}

/** The cursor enters or leaves the text field a frame before the field takes or gives up the keys. */
function isHalfDrawn(view: View, dialog: Dialog): boolean {
  const list = isShowing(view, dialog) && listIn(view);
  if (!list) return false;
  const isFieldRow = list.at !== "Done" && !dialog.options.some(({ id }) => id === list.at);
  return isFieldRow !== list.inField;
}

/** Presses a key and gives the list afterwards, or null if the dialog has gone. Only an arrow may be repeated. */
async function step(dialog: Dialog, key: string, from: List, keyboard: Keyboard): Promise<List | null> {
  const isArrow = key === "Up" || key === "Down";
  const tickOf = (list: List | null): boolean | undefined =>
    list?.ticks.find(({ id }) => id === key)?.checked;
  await keyboard.press(key);
  const view = await keyboard.until(
    (next) =>
      !isShowing(next, dialog) ||
      (isArrow ? listIn(next)?.at !== from.at : tickOf(listIn(next)) !== tickOf(from)),
    isArrow ? ARROW_MS : CONFIRM_MS,
  );
  if (!view) return isArrow ? from : null;
  const settled =
    isHalfDrawn(view, dialog) && (await keyboard.until((next) => !isHalfDrawn(next, dialog), ARROW_MS));
  return isShowing(settled || view, dialog) ? listIn(settled || view) : null;
}

/** The list scrolls, so each row must be seen: the desk may have ticked one that is hidden. */
async function tick(
  dialog: Dialog,
  wanted: readonly string[],
  start: List,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  const unseen = new Set(dialog.options.map(({ id }) => id));
  let list: List | null = start;
  for (let steps = 0; list && steps < MAX_STEPS; steps++) {
    const { at, inField, ticks }: List = list;
    for (const { id, checked } of ticks) if (checked === wanted.includes(id)) unseen.delete(id);
    if (at === "Done" && unseen.size === 0) {
      await keyboard.press("Enter");
      return confirmClosed(dialog, keyboard);
    }
    const wrong = inField ? undefined : ticks.find(({ id }) => unseen.has(id));
    // Up from the first row wraps around to Done.
    const arrow = [...unseen].some((id) => Number(id) > Number(at)) ? "Down" : "Up";
    list = await step(dialog, wrong?.id ?? arrow, list, keyboard);
  }
  return STUCK;
}

async function write(
  dialog: Dialog,
  text: string,
  start: List | null,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  let list = start;
  for (let steps = 0; list && !list.inField && steps < MAX_STEPS; steps++) {
    list = await step(dialog, "Down", list, keyboard);
  }
  // A question that takes only text has no list.
  if (start && !list?.inField) return STUCK;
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
  const list = listIn(view);
  if (answer.type === "text")
    return dialog.freeText ? write(dialog, answer.text, list, keyboard) : NO_SUCH_CHOICE;
  const wanted = answer.labels.flatMap((label) => findByLabel(dialog.options, label)?.id ?? []);
  if (wanted.length !== answer.labels.length) return NO_SUCH_CHOICE;
  if (dialog.question === REVIEW) {
    await keyboard.press("Enter");
    return confirmClosed(dialog, keyboard);
  }
  if (dialog.multiSelect) return list ? tick(dialog, wanted, list, keyboard) : NO_SUCH_CHOICE;
  if (list?.inField && (await step(dialog, "Up", list, keyboard))?.inField !== false) return STUCK;
  return chooseByDigit(dialog, answer.labels[0] ?? "", keyboard);
}

/** Gemini erases a dialog to redraw it, so a look that finds neither it nor the input box means nothing. */
function steadied(keyboard: Keyboard): Keyboard {
  const until: Keyboard["until"] = (test, timeoutMs) =>
    keyboard.until((view) => (view.dialog !== null || view.draft !== null) && test(view), timeoutMs);
  return {
    processes: keyboard.processes,
    conversation: keyboard.conversation,
    first: keyboard.first,
    until,
    look: async () => (await until(() => true, CONFIRM_MS)) ?? keyboard.look(),
    paste: (text) => keyboard.paste(text),
    type: (text) => keyboard.type(text),
    press: (...keys) => keyboard.press(...keys),
  };
}

export async function answerDialog(dialog: Dialog, answer: Answer, given: Keyboard): Promise<InputOutcome> {
  const keyboard = steadied(given);
  const outcome = await answerPage(dialog, answer, keyboard);
  if (outcome.type !== "done" || dialog.kind !== "question" || dialog.question === REVIEW) return outcome;
  // After the last of several questions comes a page that only repeats the answers.
  const next = (await keyboard.look()).dialog;
  if (next?.question !== REVIEW || next.text.includes("□")) return outcome;
  await keyboard.press("Enter");
  return confirmClosed(next, keyboard);
}
