import { setTimeout as sleep } from "node:timers/promises";
import { commandOf } from "@ccgram/protocol";
import {
  takeBack,
  type InputOutcome,
  type Keyboard,
  type Prompt,
  type PromptKeyboard,
  type View,
} from "@ccgram/session-core/ports";
import { PLAIN_TEXT_MARK } from "./entries.js";
import { CONFIRM_MS, DONE, refused, unconfirmed } from "./outcomes.js";

/**
 * The text with the spaces that keep it plain: one before a `/` or `!` that is no command, and one after a
 * last word that would open a picker or turn Enter into a new line.
 */
export function guardedText(prompt: Prompt): string {
  // An agent may skip blank lines before it looks for a command.
  const text = prompt.text.replace(/^\s*\n/, "").trimEnd();
  const lastWord = text.split(/\s/).at(-1) ?? "";
  const before = /^(?! )\s*[/!]/.test(text) && commandOf(prompt) === null ? " " : "";
  return before + text + (/^[@/$#:]|\\$/.test(lastWord) ? " " : "");
}

/** For an agent that trims spaces before it looks for a command. `mistakable` names what else it would misread. */
export function markedText(prompt: Prompt, mistakable: RegExp): string {
  const text = guardedText(prompt);
  const bare = text.trimStart();
  const needsMark = commandOf(prompt) === null && (/^\/[^\s/]*(\s|$)/.test(bare) || mistakable.test(bare));
  return needsMark ? PLAIN_TEXT_MARK + bare : text;
}

interface Submission {
  /** Pasted one after another. */
  pieces: readonly string[];
  /** Defaults to `Enter`. */
  key?: string;
  /** For an agent that takes a key that closely follows a paste as part of it. Counted from the echo. */
  gapMs?: number;
  /** How often the key is pressed again while the text stays in the box of an idle agent. */
  repeats?: number;
  /** The look before the first paste. Defaults to the keyboard's first. */
  before?: View;
  /** The transcript may not record it, as with a command. */
  isCommand?: boolean;
  /** Another sign than an empty box that the agent has the text. */
  isAlsoTaken?: (view: View) => boolean;
}

const REPEAT_AFTER_MS = 1000;
const COMMAND_ECHO_MS = 500;

/** Pastes into an empty input box, submits, and waits until the box has given the text up. */
export async function pasteAndSubmit(
  keyboard: PromptKeyboard,
  submission: Submission,
): Promise<InputOutcome> {
  const { pieces, key = "Enter", gapMs = 0, repeats = 0, before = keyboard.first } = submission;
  const seesBox = before.draft !== null;
  for (const piece of pieces) await keyboard.paste(piece);

  // A busy screen changes by itself, so there only the text's coming and going shows that it was taken.
  const awaitsEcho = seesBox && (gapMs > 0 || before.state === "working");
  // A repeat can leave the screen as it was, and then a command has no other proof either.
  const echoMs = awaitsEcho ? CONFIRM_MS : seesBox && submission.isCommand ? COMMAND_ECHO_MS : 0;
  const echoed =
    echoMs > 0 && (await keyboard.until((view) => Boolean(view.draft) || view.dialog !== null, echoMs));
  if (awaitsEcho && !echoed) {
    return unconfirmed("The text was pasted but did not appear in the input box, so it was not submitted.");
  }
  if (gapMs > 0) await sleep(gapMs);
  await keyboard.press(key);
  // With no box to watch, the transcript is the only proof, and the core reads that.
  if (!seesBox) return DONE;

  const isTaken = (view: View): boolean =>
    submission.isAlsoTaken?.(view) ||
    (!view.draft &&
      (Boolean(echoed) ||
        view.state !== before.state ||
        view.screen.text !== before.screen.text ||
        keyboard.isRecorded()));
  for (let repeat = 0; repeat < repeats; repeat++) {
    if (await keyboard.until(isTaken, REPEAT_AFTER_MS)) return DONE;
    const view = await keyboard.look();
    if (view.draft && view.dialog === null && view.state !== "working") await keyboard.press(key);
  }
  return (await keyboard.until(isTaken, CONFIRM_MS))
    ? DONE
    : unconfirmed("The text was typed, but the agent has not taken it from its input box.");
}

const ECHO_MS = 6000;

/**
 * Pastes and waits for the text to show. An agent that is still starting can drop a paste although its input
 * box is drawn, and then the prompt may be tried again. Null once it shows.
 */
export async function pasteAndSee(keyboard: Keyboard, text: string): Promise<InputOutcome | null> {
  await keyboard.paste(text);
  // An empty box in shell mode reads as `!`.
  const shows = ({ draft }: View): boolean => Boolean(draft) && (draft !== "!" || text.trim() === "!");
  const seen = await keyboard.until(shows, ECHO_MS);
  if (seen) return null;
  if ((await keyboard.look()).draft !== "")
    return unconfirmed("The text was pasted but did not appear in the input box, so it was not submitted.");
  await takeBack(keyboard, text);
  return refused("The agent is not reading its input yet.", true);
}

const TURN_START_MS = 500;

/** The box empties a moment before the turn shows, and the next prompt must not find the agent idle. */
export async function awaitTurn(keyboard: Keyboard, withinMs: number = TURN_START_MS): Promise<void> {
  await keyboard.until((view) => view.state !== "idle" || view.detail !== null, withinMs);
}
