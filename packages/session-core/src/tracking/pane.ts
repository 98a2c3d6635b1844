import { isDeepStrictEqual, stripVTControlCharacters } from "node:util";
import {
  dialogOf,
  UNRECOGNISED,
  type AgentFacts,
  type AgentProvider,
  type AgentState,
  type Conversation,
  type Dialog,
  type DialogEvidence,
  type HookReading,
  type Located,
  type PaneRef,
  type Screen,
  type ScreenReading,
  type TargetPane,
  type View,
} from "../ports/index.js";
import { findForeground, isHandingOver, processOf, type Foreground } from "../processes/foreground.js";
import type { ProcessTable } from "../processes/table.js";
import { DialogHistory } from "./dialog-history.js";
import type { AgentMemory } from "./memory.js";
import type { Services } from "./services.js";
import { decideState, type DecidedState } from "./state.js";

const BLANK_SCREEN: Screen = { text: "", rows: 0, cols: 0, cursor: null };
const NOT_LOCATED: Located = { conversation: null, state: null };
const EVIDENCE_LIFETIME_MS = 30_000;
/** A hook runs before its dialog is drawn, and an agent says that it waits a little before it shows what for. */
const HOOK_LEAD_MS = 1500;
const UNRECOGNISED_AFTER_MS = 500;

interface Asks {
  name: string;
  input: unknown;
  atMs: number;
}

/** What is known of one pane: who is in front, which conversation it holds, and what its screen shows. */
export class PaneObserver {
  foreground: Foreground | null = null;
  /** The identity of the session's agent, while that is suspended behind whatever is in front. */
  suspended: string | null = null;
  located: Located = NOT_LOCATED;
  hooked: Conversation | null = null;
  /** From the newest hook that announced a dialog, until a request has used it up. */
  asks: Asks | null = null;
  facts: AgentFacts = {};
  screen: Screen = BLANK_SCREEN;
  reading: ScreenReading = UNRECOGNISED;
  readonly dialogs = new DialogHistory();
  #hookState: AgentState | null = null;
  #screenIsStale = true;
  #blockedUnseenSinceMs: number | null = null;
  #capturedThisLook = false;

  constructor(
    public target: string,
    public pane: TargetPane,
    private readonly services: Services,
  ) {}

  get id(): string {
    return this.pane.id;
  }

  get ref(): PaneRef {
    return { target: this.target, pane: this.pane.id };
  }

  get agent(): AgentProvider | null {
    const provider = this.foreground?.provider;
    return provider?.kind === "agent" ? provider : null;
  }

  /** The dialog on the screen, or the whole screen when the agent says that it waits and nothing is recognised. */
  get dialog(): Dialog | null {
    const since = this.#blockedUnseenSinceMs;
    if (this.reading.dialog || since === null || Date.now() - since < UNRECOGNISED_AFTER_MS)
      return this.reading.dialog;
    const text = stripVTControlCharacters(this.screen.text)
      .replace(/ +$/gm, "")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
    const question = `${this.agent?.label ?? "The agent"} is waiting for you`;
    return dialogOf({ identity: "unrecognised", text, question });
  }

  /** Something has announced a dialog that the screen does not show yet. */
  get expectsDialog(): boolean {
    if (this.dialog) return false;
    return (
      this.#blockedUnseenSinceMs !== null ||
      (this.asks !== null && Date.now() - this.asks.atMs < HOOK_LEAD_MS)
    );
  }

  /** Whether the dialog on the screen is the one that the newest hook announced. */
  get asksForDialog(): Asks | null {
    const tool = this.reading.dialog?.tool;
    return this.asks && tool?.name === this.asks.name && isDeepStrictEqual(tool.input, this.asks.input)
      ? this.asks
      : null;
  }

  state(transcript: AgentState | null = null): DecidedState | null {
    return decideState({
      own: this.located.state,
      backend: this.pane.state,
      screen: this.reading,
      hook: this.#hookState,
      transcript,
    });
  }

  view(transcript: AgentState | null = null): View {
    return {
      ...this.reading,
      dialog: this.dialog,
      state: this.state(transcript)?.state ?? null,
      screen: this.screen,
      dialogForMs: this.dialogs.shownForMs,
    };
  }

  /** Makes the next look read the screen. */
  stir(): void {
    this.#screenIsStale = true;
  }

  hear(hook: HookReading, atMs: number): void {
    this.hooked = hook.conversation ?? this.hooked;
    this.facts = { ...this.facts, ...hook.facts };
    this.#hookState = hook.state ?? this.#hookState;
    if (hook.asks && atMs >= (this.asks?.atMs ?? 0) && Date.now() - atMs < EVIDENCE_LIFETIME_MS)
      this.asks = { ...hook.asks, atMs };
    else if (hook.state === "idle" || hook.state === "done") this.asks = null;
    this.stir();
  }

  isStill(table: ProcessTable): boolean {
    if (this.suspended !== null && !processOf(this.suspended, table)?.stopped) return false;
    return findForeground(this.pane, this.services.providers, table)?.identity === this.foreground?.identity;
  }

  /** The first half of a look: who is in front, and what its own signals say. */
  async identify(table: ProcessTable, remembered: AgentMemory | null): Promise<void> {
    const found = findForeground(this.pane, this.services.providers, table);
    const isOutOfSight = remembered?.leftAtMs === null && found?.provider?.kind !== "agent";
    const alive = isOutOfSight ? processOf(remembered.identity, table) : null;
    const foreground = alive && found && isHandingOver(alive, found, table) ? null : found;
    this.#capturedThisLook = false;
    if (foreground?.identity !== this.foreground?.identity) {
      const known = remembered?.identity === foreground?.identity ? remembered : null;
      this.located = { conversation: known?.conversation ?? null, state: null };
      this.hooked = known?.hooked ?? null;
      this.asks = this.#hookState = this.#blockedUnseenSinceMs = null;
      this.facts = {};
      this.reading = UNRECOGNISED;
      this.stir();
    }
    this.foreground = foreground;
    const { agent } = this;
    this.suspended = isOutOfSight && alive?.stopped ? remembered.identity : null;
    if (!foreground || !agent) return;

    const { pid } = foreground.processes[0];
    const located = await agent.locate({
      processes: foreground.processes,
      cwd: this.pane.cwd,
      title: this.pane.title,
      hooked: this.hooked,
      native: this.pane.conversation,
      current: this.located.conversation,
      variable: (name) => (pid === null ? undefined : table.variable(pid, name)),
      isClaimed: (conversationId) => this.services.isClaimed(conversationId, this.ref),
      screen: async () => stripVTControlCharacters((await this.#capture()).text),
      rivalScreens: () => this.services.rivalScreens(agent.name, this.ref),
    });
    if (located.state !== this.located.state) this.stir();
    // Tasks and the context in use belong to the conversation that has been left.
    if (this.located.conversation && located.conversation?.id !== this.located.conversation.id) {
      delete this.facts.tasks;
      delete this.facts.context;
    }
    this.located = located;
    this.facts = { ...this.facts, ...located.facts };
  }

  /** The second half: the screen, unless nothing can have changed it. True if it was captured. */
  async readScreen(evidence: Omit<DialogEvidence, "asks">): Promise<boolean> {
    if (!this.#screenIsStale && !this.expectsDialog && !this.#capturedThisLook && !this.reading.dialog)
      return false;
    // An open dialog is read again without a capture, since the transcript may now show what it asks about.
    const capture = this.#screenIsStale || this.expectsDialog;
    const screen = capture ? await this.#capture() : this.screen;
    if (this.asks && !this.reading.dialog && Date.now() - this.asks.atMs > EVIDENCE_LIFETIME_MS)
      this.asks = null;
    const reading = this.agent?.readScreen(screen, { ...evidence, asks: this.asks }) ?? UNRECOGNISED;
    this.reading = this.dialogs.see(reading, this.asks?.atMs ?? null);
    this.facts = { ...this.facts, ...this.reading.facts };
    const unseen = this.agent !== null && this.state()?.state === "blocked" && !this.reading.dialog;
    this.#blockedUnseenSinceMs = unseen ? (this.#blockedUnseenSinceMs ?? Date.now()) : null;
    return capture;
  }

  async #capture(): Promise<Screen> {
    if (this.#capturedThisLook) return this.screen;
    // Cleared first: output that arrives during the capture must stir it again.
    this.#screenIsStale = false;
    try {
      this.screen = await this.services.multiplexer.capture(this.ref, { ansi: true });
    } catch (error) {
      this.stir();
      throw error;
    }
    this.#capturedThisLook = true;
    return this.screen;
  }
}
