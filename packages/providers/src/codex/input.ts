import { commandOf } from "@ccgram/protocol";
import type {
  Answer,
  Dialog,
  InputOutcome,
  InputPolicy,
  Keyboard,
  Prompt,
  PromptKeyboard,
  View,
} from "@ccgram/session-core/ports";
import {
  chooseByCursor,
  chooseByDigit,
  confirmClosed,
  isShowing,
  moveCursorTo,
  NO_SUCH_CHOICE,
} from "../shared/choose.js";
import type { Menu } from "../shared/menu.js";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "../shared/outcomes.js";
import { plainRows, squash } from "../shared/rows.js";
import { awaitTurn, guardedText, pasteAndSee, pasteAndSubmit } from "../shared/submit.js";
import { menuOf } from "./screen.js";

type IsSkill = (name: string) => boolean;

function menuIn(view: View): Menu | null {
  return menuOf(plainRows(view.screen));
}

/** Codex leaves a command that it does not take in the box, where it would hold up every later prompt. */
async function runCommand(name: string, prompt: Prompt, keyboard: Keyboard): Promise<InputOutcome> {
  // The space closes the popup, in which Enter would pick whichever command is highlighted.
  const dropped = await pasteAndSee(keyboard, `${prompt.text.trimEnd()} `);
  if (dropped) return dropped;
  const complaints = (view: View): number =>
    squash(plainRows(view.screen).join("")).split(`Unrecognizedcommand'/${name}'`).length;
  const before = complaints(keyboard.first);
  await keyboard.press("Enter");
  const view =
    (await keyboard.until((next) => !next.draft || complaints(next) > before, CONFIRM_MS)) ??
    (await keyboard.look());
  if (!view.draft) return DONE;
  if (complaints(view) === 1) return unconfirmed("Codex has not taken the command from its input box.");
  // With text in the box, this only clears it.
  await keyboard.press("C-c");
  await keyboard.until((next) => !next.draft, CONFIRM_MS);
  return refused(`Codex has no /${name} command.`);
}

/** Skills are listed with the commands, but Codex calls them with `$`. */
function translate(given: Prompt, isSkill: IsSkill): Prompt {
  const named = commandOf(given);
  return named?.type === "slash" && isSkill(named.name)
    ? { text: `$${given.text.slice(1)}`, literal: true }
    : given;
}

async function submit(prompt: Prompt, keyboard: PromptKeyboard): Promise<InputOutcome> {
  const command = commandOf(prompt);
  if (command?.type === "slash") return runCommand(command.name, prompt, keyboard);
  const dropped = await pasteAndSee(keyboard, guardedText(prompt));
  if (dropped) return dropped;
  // Tab submits when Codex is idle, and queues if a turn has just begun. Unlike Enter, it can neither cut a
  // reply off nor approve a dialog.
  const key = command ? "Enter" : "Tab";
  const outcome = await pasteAndSubmit(keyboard, {
    pieces: [],
    key,
    repeats: 3,
    before: await keyboard.look(),
  });
  if (outcome.type === "done") await awaitTurn(keyboard);
  return outcome;
}

async function answerInWords(dialog: Dialog, text: string, keyboard: Keyboard): Promise<InputOutcome> {
  const last = menuIn(await keyboard.look())?.items.at(-1);
  if (!dialog.freeText || !last || !(await moveCursorTo(dialog, last.label, keyboard, menuIn)))
    return NO_SUCH_CHOICE;
  const before = await keyboard.look();
  if (/tab to add notes/.test(plainRows(before.screen).join(" "))) await keyboard.press("Tab");
  await keyboard.paste(guardedText({ text, literal: true }));
  const typed = await keyboard.until(
    (view) => !isShowing(view, dialog) || view.dialog?.text !== before.dialog?.text,
    CONFIRM_MS,
  );
  if (!typed || !isShowing(typed, dialog)) return unconfirmed("The question did not take the answer.");
  await keyboard.press("Enter");
  return confirmClosed(dialog, keyboard);
}

function answerOpen(dialog: Dialog, answer: Answer, keyboard: Keyboard): Promise<InputOutcome> {
  if (answer.type === "text") return answerInWords(dialog, answer.text, keyboard);
  const label = answer.labels[0] ?? "";
  // A digit does not confirm the trust dialog.
  return dialog.kind === "prompt"
    ? chooseByCursor(dialog, label, keyboard, menuIn)
    : chooseByDigit(dialog, label, keyboard);
}

/** Opens a question that only waits above the input box, and hands the box back afterwards. */
async function answerWaiting(dialog: Dialog, answer: Answer, keyboard: Keyboard): Promise<InputOutcome> {
  await keyboard.press("S-Left");
  const opened = (await keyboard.until((view) => view.dialog?.blocking !== false, CONFIRM_MS))?.dialog;
  const isSame = opened?.kind === "question" && squash(opened.question) === squash(dialog.question);
  const outcome = isSame
    ? await answerOpen(opened, answer, keyboard)
    : refused("That question is no longer open.");
  if (/main prompt/.test((await keyboard.look()).dialog?.text ?? "")) await keyboard.press("S-Right");
  return outcome;
}

/** Until its session is up, Codex draws the input box with a bare hint and no status line. */
function isStarting(view: View): boolean {
  const [rule = "", hint = ""] = plainRows(view.screen)
    .filter((row) => row !== "")
    .slice(-2);
  return view.draft === null || (rule.startsWith("─") && hint.trim() === "? for shortcuts");
}

export function codexInput(isSkill: IsSkill): InputPolicy {
  return {
    enterApproves: true,
    interruptKey: "Escape",
    hold(view) {
      // After a denial or an interrupt Codex puts its own queue back into the input box, unsent. A prompt
      // that waits with us arrives at the same moment as a queued one, and cannot be stranded.
      if (view.state === "working" || view.state === "blocked" || view.detail !== null) return "working";
      if (isStarting(view)) return "starting";
      return view.draft ? "draft" : null;
    },
    recordedText: (given) => translate(given, isSkill).text,
    submit: (given, keyboard) => submit(translate(given, isSkill), keyboard),
    answer: (dialog, answer, keyboard) =>
      (dialog.blocking ? answerOpen : answerWaiting)(dialog, answer, keyboard),
  };
}
