import { setTimeout as sleep } from "node:timers/promises";
import { ProtocolError } from "@ccgram/protocol";
import {
  NotWrittenError,
  type Conversation,
  type Multiplexer,
  type ProcessInfo,
  type PromptKeyboard,
  type TerminalInput,
  type View,
} from "../ports/index.js";
import type { PaneObserver } from "../tracking/pane.js";
import type { Tracker } from "../tracking/tracker.js";

const DEADLINE_MS = 10_000;
/** A look that ended this recently is as good as another, which would be just as old by its own end. */
const FRESH_MS = 5;

/** Throws to stop a write. `written` is whether this keyboard has written before. */
export type Guard = (view: View, input: TerminalInput, written: boolean) => void;

/** Keeps the durable record of an action in step with its writes. A throw from `before` stops the write. */
export interface Witness {
  /** Null for a prompt that is handed over without keys. */
  before?(input: TerminalInput | null): void;
  after?(input: TerminalInput): void;
  isRecorded?(): boolean;
}

/** Text stays text: an escape could end the paste early, and a carriage return is Enter. */
export function withoutControls(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, "");
}

/** The one door for input. It is bound to the process that was in front when it was made. */
export class GuardedKeyboard implements PromptKeyboard {
  /** Whether anything may have reached the terminal. */
  written = false;
  readonly first: View;
  readonly processes: readonly ProcessInfo[];
  readonly conversation: Conversation | null;
  readonly #identity: string | undefined;
  readonly #deadline = performance.now() + DEADLINE_MS;
  #wroteAt = 0;

  constructor(
    private readonly tracker: Tracker,
    private readonly pane: PaneObserver,
    private readonly multiplexer: Multiplexer,
    private readonly guard: Guard = () => {},
    private readonly witness: Witness = {},
  ) {
    this.first = tracker.view(pane);
    this.processes = pane.foreground?.processes ?? [];
    this.conversation = pane.located.conversation;
    this.#identity = pane.foreground?.identity;
  }

  async look(): Promise<View> {
    await this.tracker.verify();
    const { problem } = this.tracker;
    if (problem !== null) throw new ProtocolError("backend_unavailable", problem);
    return this.tracker.view(this.pane);
  }

  async until(test: (view: View) => boolean, timeoutMs: number): Promise<View | null> {
    const deadline = Math.min(performance.now() + timeoutMs, this.#deadline);
    for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 1.5, 40)) {
      const view = await this.look();
      if (test(view)) return view;
      if (performance.now() >= deadline) return null;
      await sleep(pauseMs);
    }
  }

  paste(text: string): Promise<void> {
    return this.#write({ type: "paste", text: withoutControls(text), toAgent: this.pane.agent !== null });
  }

  type(text: string): Promise<void> {
    return this.#write({ type: "text", text });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.#write({ type: "key", key });
  }

  handOver(): void {
    this.witness.before?.(null);
  }

  isRecorded(): boolean {
    return this.witness.isRecorded?.() ?? false;
  }

  async #write(input: TerminalInput): Promise<void> {
    if (performance.now() > this.#deadline)
      throw new ProtocolError(
        "backend_unavailable",
        "The terminal did not take the input within 10 seconds.",
      );
    const { screenSeen, problem } = this.tracker;
    const fresh =
      problem === null && screenSeen.from > this.#wroteAt && performance.now() - screenSeen.to < FRESH_MS;
    const view = fresh ? this.tracker.view(this.pane) : await this.look();
    const { foreground } = this.pane;
    if (
      !foreground ||
      foreground.identity !== this.#identity ||
      !this.tracker.terminal.panes.includes(this.pane)
    ) {
      throw new ProtocolError("binding_conflict", "Another program has come to the front of this terminal.");
    }
    const writtenBefore = this.written;
    this.guard(view, input, writtenBefore);
    this.witness.before?.(input);
    this.written = true;
    try {
      await this.multiplexer.write(this.pane.ref, input);
    } catch (error) {
      if (error instanceof NotWrittenError) this.written = writtenBefore;
      throw error;
    } finally {
      this.#wroteAt = performance.now();
    }
    this.witness.after?.(input);
  }
}
