import { ProtocolError } from "@ccgram/protocol";
import { NotWrittenError, type InputOutcome } from "../ports/index.js";
import type { Discovery } from "../tracking/discovery.js";
import type { PaneObserver } from "../tracking/pane.js";
import type { Services } from "../tracking/services.js";
import type { Tracker } from "../tracking/tracker.js";
import { GuardedKeyboard, type Guard } from "./keyboard.js";

/** One action on its way. It knows whether a failure can still be called a refusal. */
export class Attempt {
  #keyboards: GuardedKeyboard[] = [];
  #committed = false;

  constructor(
    readonly actionId: string,
    readonly tracker: Tracker,
    readonly services: Services,
    readonly discovery: Discovery,
  ) {}

  get mayHaveActed(): boolean {
    return this.#committed || this.#keyboards.some(({ written }) => written);
  }

  keyboard(pane: PaneObserver, guard?: Guard): GuardedKeyboard {
    const keyboard = new GuardedKeyboard(this.tracker, pane, this.services.multiplexer, guard);
    this.#keyboards.push(keyboard);
    return keyboard;
  }

  /** Changes something without a keyboard. */
  async change(job: () => Promise<void> | undefined): Promise<void> {
    this.#committed = true;
    try {
      await job();
    } catch (error) {
      if (error instanceof NotWrittenError) this.#committed = false;
      throw error;
    }
  }

  /** What was typed so far has left no trace, so the action can safely be tried again. */
  undone(): void {
    this.#keyboards = [];
  }

  /** Turns a provider's outcome into a return or a throw. */
  conclude(outcome: InputOutcome): void {
    if (outcome.type === "done") return;
    if (outcome.type === "unconfirmed") {
      this.#committed = true;
      throw new ProtocolError("backend_unavailable", outcome.message);
    }
    this.undone();
    throw new ProtocolError(outcome.retry ? "session_busy" : "unsupported_action", outcome.message);
  }
}
