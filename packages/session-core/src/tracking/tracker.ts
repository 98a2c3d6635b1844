import { ProtocolError, type Session } from "@ccgram/protocol";
import type { Segment } from "../feed/entries.js";
import { Follower } from "../feed/follower.js";
import { reasonOf, type HookReading, type ShellReading, type Target, type View } from "../ports/index.js";
import type { ProcessTable } from "../processes/table.js";
import type { OpenRequests } from "../requests/open-requests.js";
import { Alarm } from "../scheduling/alarm.js";
import { PathWatches } from "../scheduling/path-watch.js";
import { coalesced, Serial } from "../scheduling/serial.js";
import { boundSegment, publicPaneId } from "./describe.js";
import type { SessionRow } from "./memory.js";
import { Occupant } from "./occupant.js";
import type { PaneObserver } from "./pane.js";
import { Publisher } from "./publisher.js";
import type { Services } from "./services.js";
import { TerminalObserver } from "./terminal.js";

/** Backends report output about once a second, and say nothing of more output within that same second. */
const TRAILING_LOOK_MS = 1050;
const DIALOG_LOOK_MS = 20;
/** The reply goes out first; the model and the counters can follow. */
const AFTER_TRANSCRIPT_MS = 25;
const RETRY_MS = 2000;
const NO_EVIDENCE = { runningTools: [], recentTools: [], lastReply: null };

/** One session. It decides when to look, and runs one look at a time: observe, follow, publish. */
export class Tracker {
  /** Held by whatever types into this session's panes. */
  readonly input = new Serial();
  readonly follower: Follower;
  readonly terminal: TerminalObserver;
  /** When the last look that read every screen began and ended, on the monotonic clock. */
  screenSeen = { from: -Infinity, to: -Infinity };
  #lookedAt = -Infinity;
  #problem: string | null = null;
  #closed = false;
  readonly #publisher: Publisher;
  readonly #occupant: Occupant;
  readonly #looks = new Serial();
  readonly #lookSoon = coalesced(() => this.look());
  readonly #watches = new PathWatches(() => void this.#lookSoon());
  readonly #alarm = new Alarm(() => void this.#lookSoon());
  readonly #screenAlarm = new Alarm(() => void this.lookAtScreen());

  /** `onDoubt` asks for a fresh listing, the only thing that can show a terminal to be gone. */
  constructor(
    readonly row: SessionRow,
    private readonly services: Services,
    private readonly onDoubt: () => Promise<void>,
  ) {
    const terminal = (this.terminal = new TerminalObserver(row, services));
    const follower = (this.follower = new Follower(row.id, services, () =>
      this.#alarm.within(AFTER_TRANSCRIPT_MS),
    ));
    this.#publisher = new Publisher(
      { row, terminal, follower, shell: () => this.shell, problem: () => this.problem },
      services,
    );
    this.#occupant = new Occupant(
      { row, follower, publisher: this.#publisher, lookAgain: (withinMs) => this.expectChange(withinMs) },
      services,
    );
  }

  get main(): PaneObserver | null {
    return this.terminal.main;
  }

  get requests(): OpenRequests {
    return this.#publisher.requests;
  }

  get shell(): ShellReading | null {
    return this.#occupant.shell;
  }

  get id(): string {
    return this.row.id;
  }

  get session(): Session {
    return this.#publisher.session;
  }

  get listed(): boolean {
    return this.#publisher.listed;
  }

  get problem(): string | null {
    return this.#problem ?? this.follower.problem;
  }

  get boundSegment(): Segment | null {
    return boundSegment({ main: this.main, segment: this.follower.segment });
  }

  pane(publicId: string): PaneObserver {
    const pane = this.terminal.find(publicId);
    if (pane) return pane;
    if (this.#problem) throw new ProtocolError("backend_unavailable", this.#problem);
    throw new ProtocolError("not_found", `This session has no pane ${publicId}.`);
  }

  view(pane: PaneObserver): View {
    return pane.view(pane === this.main ? this.follower.tail?.turn : null);
  }

  /** The terminal has printed something. */
  stir(): void {
    this.terminal.stir();
    void this.#lookSoon();
    this.#screenAlarm.within(TRAILING_LOOK_MS);
  }

  /** An action has typed; its effect shows a moment later. */
  expectChange(withinMs: number): void {
    this.#screenAlarm.within(withinMs);
  }

  lookAtScreen(): Promise<void> {
    return this.#looks.run(async () => {
      const startedAt = performance.now();
      this.terminal.stir();
      await this.#look();
      this.screenSeen = { from: startedAt, to: performance.now() };
    });
  }

  /** A look for an action. If the terminal is not found, a listing settles what became of it. */
  async verify(): Promise<void> {
    await this.lookAtScreen();
    if (this.#problem !== null) await this.onDoubt();
  }

  /** With a listing that is newer than the last look, the backend is not asked again. It never rejects. */
  look(listed?: { target: Target; at: number }): Promise<void> {
    return this.#looks.run(() =>
      this.#look(listed && listed.at > this.#lookedAt ? listed.target : undefined),
    );
  }

  /** Whether another look would find nothing new. */
  isCurrent(listed: Target, table: ProcessTable): boolean {
    return !this.#problem && this.terminal.isCurrent(listed, table);
  }

  async repair(): Promise<void> {
    this.#watches.repair();
    await this.follower.repair();
  }

  async hear(pane: PaneObserver, hook: HookReading, atMs: number): Promise<void> {
    if (hook.asks) this.requests.retireAnnounced(publicPaneId(pane, this.main));
    await this.#looks.run(() => {
      pane.hear(hook, atMs);
      return this.#look();
    });
  }

  /** Changes the session's memory between looks. */
  update(change: (row: SessionRow) => void): Promise<void> {
    return this.#looks.run(() => {
      // A relaunch may have given the session another tracker, whose row this one must not overwrite.
      if (this.#closed) return;
      change(this.row);
      this.#publisher.save();
    });
  }

  /** The session's pane is in this target now. It is a guest there until it is given the target. */
  moveTo(key: string): Promise<void> {
    return this.#looks.run(() => {
      const { row } = this;
      if (this.#closed) return;
      // Stored first: if that fails, the target that it has left must not pass for free.
      this.services.rows.save({ ...row, target: null, memory: { ...row.memory, key } });
      row.target = null;
      row.memory.key = key;
      this.#publisher.save();
    });
  }

  unreachable(problem: string): Promise<void> {
    return this.#looks.run(() => {
      this.#problem = problem;
      this.#publisher.publish();
    });
  }

  /** The terminal is proved gone. With `release` its target lives on, as another session's. */
  end(release: boolean): Promise<void> {
    return this.#looks.run(async () => {
      if (this.row.gone) return;
      await this.follower.leave();
      const { memory } = this.row;
      this.#occupant.giveUpLaunch();
      if (memory.agent) memory.agent.leftAtMs ??= Date.now();
      this.row.gone = true;
      if (release) this.row.target = null;
      this.#occupant.shell = this.#problem = memory.shell = null;
      this.terminal.forgetPanes();
      this.follower.note([{ type: "ended", what: "terminal" }], () => this.#publisher.save());
      this.#publisher.publish();
      this.services.hub.publish({
        type: "session.removed",
        sessionId: this.id,
        data: { reason: "target_gone" },
      });
      this.services.onTurn(this.id, "gone");
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#alarm.close();
    this.#screenAlarm.close();
    await this.#looks.run(() => this.#watches.set([]));
    await this.follower.close();
  }

  async #look(listed?: Target): Promise<void> {
    if (this.#closed || this.row.gone) return;
    this.#lookedAt = performance.now();
    try {
      const target = listed ?? (await this.services.multiplexer.inspect(this.row.memory.key));
      if (!target || this.terminal.lostItsPane(target)) {
        // The listing that follows publishes what became of it; until then nothing may be typed.
        this.#problem = "The terminal is not listed.";
        void this.onDoubt();
        return;
      }
      await this.#observe(target);
      this.#problem = null;
    } catch (error) {
      if (this.#problem === null) {
        this.services.logger.warn({ err: error, session: this.id }, "cannot look at a session");
        this.#alarm.within(RETRY_MS);
        void this.onDoubt();
      }
      this.#problem = reasonOf(error);
    }
    try {
      this.#publisher.publish();
    } catch (error) {
      this.#problem = `The session's state cannot be saved: ${reasonOf(error)}`;
      this.services.logger.error({ err: error, session: this.id }, "cannot save a session");
    }
  }

  async #observe(target: Target): Promise<void> {
    const main = await this.terminal.identify(target);
    const { panes } = this.terminal;
    await this.#occupant.followAgent(main);
    for (const pane of panes) {
      if (pane !== main && !pane.agent) continue;
      const captured = await pane.readScreen(
        (pane === main && this.follower.tail?.evidence()) || NO_EVIDENCE,
      );
      if (pane === main && (captured || main.agent)) await this.#occupant.followShell(main);
    }
    this.#occupant.watchLaunch(main);

    if (this.#watches.set(this.#closed ? [] : this.terminal.watchedPaths)) this.#alarm.within(0);
    if (panes.some((pane) => pane.expectsDialog)) this.#alarm.within(DIALOG_LOOK_MS);
  }
}
