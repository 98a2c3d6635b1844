import { ProtocolError } from "@ccgram/protocol";
import { NotWrittenError, type InputOutcome, type TerminalInput } from "../ports/index.js";
import type { Discovery } from "../tracking/discovery.js";
import type { PaneObserver } from "../tracking/pane.js";
import type { Services } from "../tracking/services.js";
import type { Tracker } from "../tracking/tracker.js";
import { GuardedKeyboard, type Guard, type Witness } from "./keyboard.js";
import type { Stage } from "./progress.js";

const STAGES: readonly Stage[] = ["reserved", "drafting", "acting", "entered"];

/** Some agents submit on Tab. */
const maySubmit = (input: TerminalInput): boolean =>
  input.type === "key"
    ? /(^|-)(Enter|Tab)$/.test(input.key)
    : input.type === "text" && /[\r\n\t]/.test(input.text);

/** One action on its way. It knows whether a failure can still be called a refusal. */
export class Attempt {
  #keyboards: GuardedKeyboard[] = [];
  #committed = false;
  #stage: Stage = "reserved";

  constructor(
    readonly actionId: string,
    readonly tracker: Tracker,
    readonly services: Services,
    readonly discovery: Discovery,
    private readonly commitStage: (stage: Stage) => void,
  ) {}

  get mayHaveActed(): boolean {
    return this.#committed || this.#keyboards.some(({ written }) => written);
  }

  keyboard(pane: PaneObserver, guard?: Guard): GuardedKeyboard {
    return this.#keyboard(pane, { before: () => this.#reach("acting") }, guard);
  }

  /** For a prompt, which does nothing until it is submitted. */
  promptKeyboard(pane: PaneObserver, guard: Guard): GuardedKeyboard {
    const witness: Witness = {
      before: (input) => this.#reach(!input || maySubmit(input) ? "acting" : "drafting"),
      after: (input) => this.#reach(maySubmit(input) ? "entered" : "drafting"),
      isRecorded: () => this.services.deliveries.isPaired(this.actionId),
    };
    return this.#keyboard(pane, witness, guard);
  }

  /** For keys that only clear the way. A crash among them leaves the action itself undone. */
  asideKeyboard(pane: PaneObserver, guard: Guard): GuardedKeyboard {
    return this.#keyboard(pane, {}, guard);
  }

  /** Changes something without a keyboard. */
  async change(job: () => Promise<void> | undefined): Promise<void> {
    this.#reach("acting");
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

  #keyboard(pane: PaneObserver, witness: Witness, guard?: Guard): GuardedKeyboard {
    const keyboard = new GuardedKeyboard(this.tracker, pane, this.services.multiplexer, guard, witness);
    this.#keyboards.push(keyboard);
    return keyboard;
  }

  #reach(stage: Stage): void {
    if (STAGES.indexOf(stage) <= STAGES.indexOf(this.#stage)) return;
    this.commitStage(stage);
    this.#stage = stage;
  }
}
