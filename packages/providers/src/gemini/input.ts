import { commandOf } from "@ccgram/protocol";
import type {
  InputOutcome,
  InputPolicy,
  Keyboard,
  ProcessInfo,
  Prompt,
  PromptKeyboard,
  View,
} from "@ccgram/session-core/ports";
import { setTimeout as sleep } from "node:timers/promises";
import { hasFlag } from "../shared/argv.js";
import { plainRows } from "../shared/rows.js";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "../shared/outcomes.js";
import { awaitTurn, markedText, pasteAndSee, pasteAndSubmit } from "../shared/submit.js";
import { answerDialog, PASTE_GAP_MS } from "./answers.js";
import { BANNER, findInputBox } from "./frames.js";
import { escapeMentions, unescapeMentions } from "./mentions.js";

type IsListed = (command: string) => boolean;

/** Gemini takes a paste of nothing but paths for dropped files, and rewrites each as `@path`. */
const ONLY_PATHS = /^(["']?[/~.]\S*(\s+|$))+$/;
/** The time that Gemini takes to wrap a word grows with the square of its length, and it reads no key meanwhile. */
const LONGEST_WORD = 10_000;
const SUGGESTIONS_MS = 3000;
/** On a busy machine a turn shows this late, and Gemini drops a prompt that is entered before it does. */
const LATE_TURN_MS = 5000;
const LEAVE_MS = 3000;
const QUEUED = /^ *Queued \(press ↑ to edit\):$/;
const BARE_BOX_ROWS = 12;
/** The longest wait for a resumed chat that is not recognised. */
const RESUME_MS = 60_000;

/** A pasted `!` is text. Only the key switches to shell mode, which lasts until it is pressed again. */
async function runInShell(command: string, keyboard: Keyboard): Promise<InputOutcome> {
  await keyboard.type("!");
  if (!(await keyboard.until((view) => view.draft === "!", CONFIRM_MS)))
    return refused("Gemini did not switch to its shell mode.");
  const dropped = await pasteAndSee(keyboard, `${command} `);
  if (dropped) return dropped;
  await sleep(PASTE_GAP_MS);
  await keyboard.press("Enter");
  const taken = await keyboard.until((view) => view.draft === "!", CONFIRM_MS);
  if (!taken) return unconfirmed("Gemini has not taken the command from its input box.");
  await leaveShellMode(keyboard);
  // Nothing shows beforehand that it would be queued, and in shell mode it cannot be taken back.
  return plainRows(taken.screen).some((row) => QUEUED.test(row))
    ? unconfirmed("Gemini was still starting, so it takes the command as a prompt instead of running it.")
    : DONE;
}

/** While shell mode is on, every prompt waits. */
async function leaveShellMode(keyboard: Keyboard): Promise<void> {
  const hasLeft = (view: View): boolean => view.draft === "";
  await keyboard.type("!");
  if (await keyboard.until(hasLeft, LEAVE_MS)) return;
  // If the key is only late, a second `!` would switch back. Escape cannot, but it would stop a running command.
  const { draft, state } = await keyboard.look();
  if (draft === "!" && state === "idle") await keyboard.press("Escape");
  await keyboard.until(hasLeft, CONFIRM_MS);
}

function suggests(view: View, name: string): boolean {
  const rows = plainRows(view.screen);
  const box = findInputBox(rows);
  // A name that is too long for its column is cut.
  return rows.slice(box?.end ?? rows.length).some((row) => {
    const [shown = ""] = row.trim().split(/\s/, 1);
    return shown === name || (/.…$/.test(shown) && name.startsWith(shown.slice(0, -1)));
  });
}

/**
 * Gemini sends an unknown command to the model. Only its suggestions tell whether an extension or an MCP server
 * provides one. Null if one does; either way the box is left empty.
 */
async function refuseIfUnknown(name: string, keyboard: Keyboard): Promise<InputOutcome | null> {
  const dropped = await pasteAndSee(keyboard, `/${name}`);
  if (dropped) return dropped;
  const isKnown = await keyboard.until((view) => suggests(view, name), SUGGESTIONS_MS);
  await keyboard.press("C-u");
  if (!(await keyboard.until((view) => view.draft === "", CONFIRM_MS)))
    return unconfirmed(`/${name} was left in Gemini's input box.`);
  return isKnown ? null : refused(`Gemini has no /${name} command.`);
}

async function submit(prompt: Prompt, keyboard: PromptKeyboard, isListed: IsListed): Promise<InputOutcome> {
  if (prompt.text.split(/\s/).some(({ length }) => length > LONGEST_WORD))
    return refused("Gemini freezes on more than 10,000 characters without a space. Send that as a file.");
  const command = commandOf(prompt);
  if (command?.type === "bang") return runInShell(prompt.text.slice(1).trim(), keyboard);
  const refusal = command && !isListed(command.name) && (await refuseIfUnknown(command.name, keyboard));
  if (refusal) return refusal;
  // The space after a command closes the suggestions, in which Enter would pick the highlighted one.
  const text = command ? `${prompt.text.trimEnd()} ` : escapeMentions(markedText(prompt, ONLY_PATHS));
  const dropped = await pasteAndSee(keyboard, text);
  if (dropped) return dropped;
  const outcome = await pasteAndSubmit(keyboard, { pieces: [], gapMs: PASTE_GAP_MS, repeats: 3 });
  if (outcome.type === "done") await awaitTurn(keyboard, command ? undefined : LATE_TURN_MS);
  return outcome;
}

/** Gemini draws the input box, then the banner, and then clears the terminal for the old chat. */
function showsChat(rows: readonly string[]): boolean {
  const banner = rows.findLastIndex((row) => BANNER.test(row));
  if (banner >= 0) return rows.slice(banner).some((row) => row.startsWith("✦"));
  // Either a long chat has pushed the banner off the screen, or the shell's lines are still there.
  const hasLaunchLine = rows.some((row) => /\bgemini\b.* (--resume|-r)\b/.test(row));
  return !hasLaunchLine && rows.filter((row) => row !== "").length > BARE_BOX_ROWS;
}

export function geminiInput(isListed: IsListed): InputPolicy {
  const resumed = new Set<string>();

  /** On a resume the input box is drawn first, and a prompt sent before the old chat is up is lost with it. */
  function isResuming(view: View, [top]: readonly ProcessInfo[]): boolean {
    if (!top || !hasFlag(top.argv, "-r", "--resume")) return false;
    const process = `${top.pid}:${top.startedAtMs}`;
    if (Date.now() - (top.startedAtMs ?? 0) > RESUME_MS) {
      resumed.delete(process);
      return false;
    }
    if (showsChat(plainRows(view.screen))) resumed.add(process);
    return !resumed.has(process);
  }

  return {
    enterApproves: true,
    interruptKey: "Escape",
    hold(view, processes) {
      // Gemini's own queue is filled with Enter, which would approve a dialog that opens at that moment.
      if (view.state === "working" || view.state === "blocked" || view.detail !== null) return "working";
      if (view.draft === null || isResuming(view, processes)) return "starting";
      return view.draft ? "draft" : null;
    },
    recordedText: ({ text }) => unescapeMentions(text),
    submit: (prompt, keyboard) => submit(prompt, keyboard, isListed),
    answer: answerDialog,
  };
}
