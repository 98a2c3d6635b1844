import type { InputOutcome, InputPolicy, Keyboard, Prompt } from "@ccgram/session-core/ports";
import { setTimeout as sleep } from "node:timers/promises";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "../shared/outcomes.js";
import { commandOf, guardedText, pasteAndSubmit } from "../shared/submit.js";
import { answerDialog, PASTE_GAP_MS } from "./answers.js";

/** Gemini trims spaces before it looks for a command, but not this. */
const WORD_JOINER = "\u2060";
const TURN_START_MS = 1000;

/** A pasted `!` is text. Only the key switches to shell mode, which lasts until it is pressed again. */
async function runInShell(command: string, keyboard: Keyboard): Promise<InputOutcome> {
  await keyboard.type("!");
  if (!(await keyboard.until((view) => view.draft === "!", CONFIRM_MS)))
    return refused("Gemini did not switch to its shell mode.");
  await keyboard.paste(`${command} `);
  if (!(await keyboard.until((view) => (view.draft?.length ?? 0) > 1, CONFIRM_MS))) {
    return unconfirmed("The command was pasted but did not appear in the input box.");
  }
  await sleep(PASTE_GAP_MS);
  await keyboard.press("Enter");
  if (!(await keyboard.until((view) => view.draft === "!", CONFIRM_MS))) {
    return unconfirmed("Gemini has not taken the command from its input box.");
  }
  await keyboard.type("!");
  await keyboard.until((view) => view.draft !== "!", CONFIRM_MS);
  return DONE;
}

async function submit(prompt: Prompt, keyboard: Keyboard): Promise<InputOutcome> {
  const command = commandOf(prompt);
  if (command?.type === "bang") return runInShell(prompt.text.slice(1).trim(), keyboard);
  const plain = guardedText(prompt).trimStart();
  const looksLikeCommand = commandOf({ text: plain, literal: false })?.type === "slash";
  // The space after a command closes the suggestions, in which Enter would pick the highlighted one.
  const text = command ? `${plain.trimEnd()} ` : (looksLikeCommand ? WORD_JOINER : "") + plain;
  const outcome = await pasteAndSubmit(keyboard, { pieces: [text], gapMs: PASTE_GAP_MS, repeats: 3 });
  // The box empties a moment before the turn shows, and the next prompt must not find Gemini idle.
  if (outcome.type === "done" && !command)
    await keyboard.until((view) => view.state !== "idle", TURN_START_MS);
  return outcome;
}

export const geminiInput: InputPolicy = {
  enterApproves: true,
  interruptKey: "Escape",
  hold(view) {
    // Gemini's own queue is filled with Enter, which would approve a dialog that opens at that moment.
    if (view.state === "working" || view.state === "blocked" || view.detail !== null) return "working";
    if (view.draft === null) return "starting";
    return view.draft ? "draft" : null;
  },
  submit,
  answer: answerDialog,
};
