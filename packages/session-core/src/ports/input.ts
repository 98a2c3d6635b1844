import type { ProcessInfo, Conversation } from "./locate.js";
import type { AgentState, Screen } from "./multiplexer.js";
import type { Dialog, ScreenReading } from "./screen.js";

/** A fresh look at the pane. */
export interface View extends Omit<ScreenReading, "state"> {
  /** From the best signal there is. */
  state: AgentState | null;
  /** With SGR sequences where the backend has colour. */
  screen: Screen;
  /** For how long looks have shown this same dialog, and the same input box or none. 0 without a dialog. */
  dialogForMs: number;
}

/**
 * The only way to a terminal. Before each write the core checks that the same process is in front. While a
 * prompt is sent it also checks that no dialog is open, and that `Enter` goes to no working agent whose
 * dialogs it would approve. (Where Enter does not approve, a prompt that already stands in the input box may be
 * finished under a dialog.) A failed check throws: let it pass.
 */
export interface Keyboard {
  readonly processes: readonly ProcessInfo[];
  readonly conversation: Conversation | null;
  /** The look that the core took just before handing over. */
  readonly first: View;
  look(): Promise<View>;
  /** Looks until `test` passes. Null after `timeoutMs`. */
  until(test: (view: View) => boolean, timeoutMs: number): Promise<View | null>;
  paste(text: string): Promise<void>;
  type(text: string): Promise<void>;
  /** `ccgram/1` key names. */
  press(...keys: string[]): Promise<void>;
}

export interface PromptKeyboard extends Keyboard {
  /** Call it before giving the agent a prompt by other means than keys, or a crash could send that twice. */
  handOver(): void;
  /** Whether the transcript already holds the prompt that is being sent. */
  isRecorded(): boolean;
}

export type InputOutcome =
  | { type: "done" }
  /** Nothing reached the agent and nothing is left typed. `retry`: it may work later. */
  | { type: "refused"; message: string; retry: boolean }
  | { type: "unconfirmed"; message: string };

export interface Prompt {
  /** Free of control characters other than LF and tab. */
  text: string;
  /** A leading `/` or `!` is text, not a command. */
  literal: boolean;
}

/** Options are named by label, since positions shift. */
export type Answer = { type: "options"; labels: string[] } | { type: "text"; text: string };

export interface InputPolicy {
  /** An Enter that lands on this agent's permission dialog approves it. */
  readonly enterApproves: boolean;
  /** Stops a running turn without quitting the agent. */
  readonly interruptKey: string;
  /** Another key, for a screen on which `interruptKey` means something else. */
  interruptKeyFor?(view: View): string | null;
  /** Why a prompt must wait, or null. Not asked while a blocking dialog is open. */
  hold(view: View, processes: readonly ProcessInfo[]): "working" | "draft" | "starting" | null;
  /** The words that the transcript will hold, where a command only wraps them. */
  recordedText?(prompt: Prompt): string;
  submit(prompt: Prompt, keyboard: PromptKeyboard): Promise<InputOutcome>;
  /** `done` only once the dialog has closed or moved on. */
  answer(dialog: Dialog, answer: Answer, keyboard: Keyboard): Promise<InputOutcome>;
}
