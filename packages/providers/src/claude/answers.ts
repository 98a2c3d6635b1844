import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, Dialog, InputOutcome, Keyboard, View } from "@ccgram/session-core/ports";
import { chooseByCursor, confirmClosed, findByLabel, isShowing, NO_SUCH_CHOICE } from "../shared/choose.js";
import { readMenu, type MenuItem } from "../shared/menu.js";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "../shared/outcomes.js";
import { squash } from "../shared/rows.js";
import { CANCEL_LABEL } from "./approvals.js";
import { readLayout } from "./layout.js";
import { DRAFT_IN_THE_WAY, stashDraft } from "./prompts.js";
import { readQuestionPage } from "./questions.js";
import { readYesOrNo, SHOW_LABEL } from "./screen.js";

/** Claude drops the keys that reach a dialog in its first 200 ms, and a second press could hit the next one. */
const KEY_GUARD_MS = 250;

const STUCK = unconfirmed("Claude's dialog did not follow the keys. Check the screen.");

function frameOf(view: View): string[] {
  return readLayout(view.screen).frame ?? [];
}

function itemsOf(view: View): MenuItem[] {
  return readMenu(frameOf(view), { below: "label" })?.items ?? [];
}

/** Which row has the cursor. The `Submit` row of a multi-select counts as the one after the last. */
function cursorOf(view: View): number {
  const items = itemsOf(view);
  const at = items.findIndex((item) => item.selected);
  return at < 0 ? items.length : at;
}

/** Works one open dialog. Each key goes only to that dialog, and each step waits for its effect. */
class OpenDialog {
  constructor(
    readonly dialog: Dialog,
    readonly keyboard: Keyboard,
    public view: View,
  ) {}

  get isOpen(): boolean {
    return isShowing(this.view, this.dialog);
  }

  /** True once `test` passes with the dialog still open. */
  async until(test: (view: View) => boolean): Promise<boolean> {
    const view = await this.keyboard.until((next) => !isShowing(next, this.dialog) || test(next), CONFIRM_MS);
    this.view = view ?? this.view;
    return view !== null && this.isOpen;
  }

  /** Digits would be typed into the free-text row, or ignored on the `Submit` row. */
  async leaveTextRow(): Promise<boolean> {
    while (this.dialog.freeText && cursorOf(this.view) >= itemsOf(this.view).length - 1) {
      const at = cursorOf(this.view);
      await this.keyboard.press("Up");
      if (!(await this.until((view) => cursorOf(view) < at))) return false;
    }
    return true;
  }

  async tickOnly(ids: readonly string[]): Promise<boolean> {
    for (const [index, item] of itemsOf(this.view).entries()) {
      if (item.checked === ids.includes(item.id)) continue;
      await this.keyboard.press(item.id);
      if (!(await this.until((view) => itemsOf(view)[index]?.checked !== item.checked))) return false;
    }
    return true;
  }

  /** After `key`, a multi-select has either moved on or put the cursor on its `Submit` row. */
  async finishWith(key: string): Promise<InputOutcome> {
    await this.keyboard.press(key);
    if (this.dialog.multiSelect && (await this.until((view) => cursorOf(view) === itemsOf(view).length))) {
      await this.keyboard.press("Enter");
    }
    return confirmClosed(this.dialog, this.keyboard);
  }
}

async function choose(open: OpenDialog, labels: readonly string[]): Promise<InputOutcome> {
  const { dialog } = open;
  const options = open.view.dialog?.options ?? [];
  const ids = labels.flatMap((label) => findByLabel(options, label)?.id ?? []);
  const [id] = ids;
  if (id === undefined || ids.length < labels.length) return NO_SUCH_CHOICE;
  if (!dialog.multiSelect && ids.length > 1) return refused("This question takes one answer.");
  if (dialog.kind === "prompt")
    return chooseByCursor(dialog, labels[0] ?? "", open.keyboard, (view) => readYesOrNo(frameOf(view)));
  if (dialog.kind === "plan" && labels[0] === CANCEL_LABEL) return open.finishWith("Escape");
  if (!(await open.leaveTextRow())) return STUCK;
  if (!dialog.multiSelect) return open.finishWith(id);
  return (await open.tickOnly(ids)) ? open.finishWith("Right") : STUCK;
}

async function write(open: OpenDialog, text: string): Promise<InputOutcome> {
  const { dialog, keyboard } = open;
  const row = itemsOf(open.view).at(-1);
  if (!dialog.freeText || !row || text.trim() === "") return refused("This dialog needs one of its choices.");
  if (!/^(Type something|Tell Claude what|Type here)/.test(row.label)) {
    return refused("Someone has begun to type an answer in the terminal.");
  }
  if (!(await open.leaveTextRow())) return STUCK;
  if (dialog.multiSelect) {
    // Its digit would only tick the row, whereas a paste moves there.
    if (!(await open.tickOnly([]))) return STUCK;
  } else {
    await keyboard.press(row.id);
    if (!(await open.until((view) => itemsOf(view).at(-1)?.selected === true))) return STUCK;
  }
  // After a backslash, Enter would start a new line.
  const typed = text.trim().replace(/\\$/, "\\ ");
  await keyboard.paste(typed);
  // A long answer pushes the question off the screen, so its own end is the proof that it arrived.
  const ending = squash(typed).slice(-12);
  const before = squash(frameOf(open.view).join(""));
  const hasArrived = (view: View): boolean => {
    const shown = squash(frameOf(view).join(""));
    return (
      shown !== before &&
      shown.includes(ending) &&
      !itemsOf(view)
        .slice(0, -1)
        .some((item) => item.selected)
    );
  };
  const view = await keyboard.until(hasArrived, CONFIRM_MS);
  if (!view?.dialog) return STUCK;
  return new OpenDialog({ ...dialog, identity: view.dialog.identity }, keyboard, view).finishWith("Enter");
}

/** After the last of several questions Claude asks once more. The user has just given each answer. */
async function submitReview(keyboard: Keyboard): Promise<InputOutcome> {
  const view = await keyboard.look();
  const page = readQuestionPage(frameOf(view), readLayout(view.screen).width);
  if (!view.dialog || !page?.isReview || !page.tabs.every((tab) => tab.isAnswered)) return DONE;
  await keyboard.press("1");
  return confirmClosed(view.dialog, keyboard);
}

export async function answerDialog(
  dialog: Dialog,
  answer: Answer,
  keyboard: Keyboard,
): Promise<InputOutcome> {
  const view = await stashDraft(keyboard.first, keyboard);
  if (!view) return DRAFT_IN_THE_WAY;
  if (dialog.kind === "prompt" && dialog.options[0]?.label === SHOW_LABEL) return DONE;

  // For a moment after typing, the input box stays below the dialog and keeps the keyboard.
  const open = new OpenDialog(dialog, keyboard, view);
  const hasKeyboard = (next: View): boolean => next.draft === null;
  if (hasKeyboard(view) || (await open.until(hasKeyboard)))
    await sleep(Math.max(0, KEY_GUARD_MS - open.view.dialogForMs));
  open.view = await keyboard.look();
  if (!open.isOpen) return refused("The dialog has closed or changed.");
  if (!hasKeyboard(open.view)) return refused("Someone is typing in Claude's input box.", true);

  const outcome = answer.type === "text" ? await write(open, answer.text) : await choose(open, answer.labels);
  return outcome.type === "done" && dialog.kind === "question" ? submitReview(keyboard) : outcome;
}
