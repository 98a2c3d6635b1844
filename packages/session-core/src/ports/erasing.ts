import type { Keyboard } from "./input.js";

/** Agents fold a longer paste into a placeholder, which one key erases. */
const LONGEST_UNFOLDED = 1000;

/** Backspace, unlike Ctrl-C, neither interrupts nor quits an agent whose box is empty. */
export const erase = (keyboard: Keyboard, characters: number): Promise<void> =>
  keyboard.type("\x7f".repeat(characters));

/** For a paste that has not shown. An agent that has only stalled reads it later, and would join it to the next. */
export const takeBack = (keyboard: Keyboard, pasted: string): Promise<void> =>
  erase(keyboard, Math.min(pasted.length + 2, LONGEST_UNFOLDED));
