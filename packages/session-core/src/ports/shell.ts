import type { Json } from "@ccgram/protocol";
import type { Keyboard, InputOutcome } from "./input.js";

export interface ShellRun {
  command: string;
  output: string;
  exitCode: number;
}

export interface ShellReading {
  /** Stored, and handed to the next reading. */
  state: Json;
  marked: boolean;
  /** A marked, empty prompt is the last thing on the screen. */
  atPrompt: boolean;
  finished: ShellRun[];
  running: { command: string; output: string } | null;
}

export interface ShellSupport {
  /** Adds the prompt marker, once. The core has checked that an interactive shell is in front. */
  setUp(keyboard: Keyboard): Promise<InputOutcome>;
  /** The core has checked `atPrompt`. */
  run(command: string, keyboard: Keyboard): Promise<InputOutcome>;
  /** `text` is plain, with scrollback. With a null state, what has already finished is not reported. */
  read(text: string, state: Json): ShellReading;
}
