import { ProtocolError, type Session } from "@ccgram/protocol";
import { digestOf } from "../digest.js";
import { reasonOf } from "../failures.js";
import type { Segment } from "../feed/entries.js";
import { Follower } from "../feed/follower.js";
import type { HookReading, ShellReading, Target, View } from "../ports/index.js";
import type { ProcessTable } from "../processes/table.js";
import { OpenRequests, type SeenDialog } from "../requests/open-requests.js";
import { Alarm } from "../scheduling/alarm.js";
import { PathWatches } from "../scheduling/path-watch.js";
import { coalesced, Serial } from "../scheduling/serial.js";
import { branchOf } from "../workspace/branch.js";
import { Announcer } from "./announcer.js";
import { boundSegment, describe, providerName, publicPaneId, type Observation } from "./describe.js";
import { foldKey, type SessionRow } from "./memory.js";
import { Occupant } from "./occupant.js";
import { PaneObserver } from "./pane.js";
import { choosePane } from "./pinning.js";
import type { Services } from "./services.js";

/** Backends report output about once a second, and say nothing of more output within that same second. */
const TRAILING_LOOK_MS = 1050;
const DIALOG_LOOK_MS = 20;
/** The reply goes out first; the model and the counters can follow. */
const AFTER_TRANSCRIPT_MS = 25;
const RETRY_MS = 2000;
const NO_EVIDENCE = { runningTools: [], recentTools: [], lastReply: null };

/** One session. Each look observes its terminal, decides what that means, and publishes the difference. */
export class Tracker {
  /** Held by whatever types into this session's panes. */
  readonly input = new Serial();
  readonly follower: Follower;
  readonly requests: OpenRequests;
  target: Target | null = null;
  main: PaneObserver | null = null;
  /** When the last look that read every screen began and ended, on the monotonic clock. */
  screenSeen = { from: -Infinity, to: -Infinity };
  #lookedAt = -Infinity;
  #panes: PaneObserver[] = [];
  #problem: string | null = null;
  #saved = "";
  #closed = false;
  readonly #announcer: Announcer;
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
    this.#announcer = new Announcer(services);
    this.follower = new Follower(row.id, services, () => this.#alarm.within(AFTER_TRANSCRIPT_MS));
    this.#occupant = new Occupant(
      {
        row,
        follower: this.follower,
        save: () => this.#save(),
        publish: () => this.#publish(),
        lookAgain: (withinMs) => this.expectChange(withinMs),
      },
      services,
    );
    this.requests = new OpenRequests(row.id, row.memory.requests, services.hub, (paneId, atMs) => {
      const pane = this.findPane(paneId);
      if (pane?.asks?.atMs === atMs) pane.asks = null;
    });
  }

  get shell(): ShellReading | null {
    return this.#occupant.shell;
  }

  get id(): string {
    return this.row.id;
  }

  get session(): Session {
    return this.#announcer.session ?? this.#announce();
  }

  get listed(): boolean {
    return this.#announcer.listed;
  }

  get problem(): string | null {
    return this.#problem ?? this.follower.problem;
  }

  get boundSegment(): Segment | null {
    return boundSegment({ main: this.main, segment: this.follower.segment });
  }

  panes(): readonly PaneObserver[] {
    return this.#panes;
  }

  findPane(publicId: string): PaneObserver | undefined {
    return this.#panes.find((pane) => publicPaneId(pane, this.main) === publicId);
  }

  pane(publicId: string): PaneObserver {
    const pane = this.findPane(publicId);
    if (pane) return pane;
    if (this.#problem) throw new ProtocolError("backend_unavailable", this.#problem);
    throw new ProtocolError("not_found", `This session has no pane ${publicId}.`);
  }

  view(pane: PaneObserver): View {
    return pane.view(pane === this.main ? this.follower.tail?.turn : null);
  }

  /** The terminal has printed something. */
  stir(): void {
    for (const pane of this.#panes) pane.stir();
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
      for (const pane of this.#panes) pane.stir();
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

  /** Whether a listing and the process table show nothing that the last look did not. */
  isCurrent(listed: Target, table: ProcessTable): boolean {
    return (
      !this.#problem &&
      JSON.stringify(listed) === JSON.stringify(this.target) &&
      this.#panes.every((pane) => pane.isStill(table))
    );
  }

  async repair(): Promise<void> {
    this.#watches.repair();
    await this.follower.repair();
  }

  async hear(pane: PaneObserver, hook: HookReading, atMs: number): Promise<void> {
    if (hook.asks) this.requests.retireAnnounced(publicPaneId(pane, this.main));
    await this.#looks.run(() => {
      pane.hear(hook, atMs);
      if (hook.notice && pane === this.main) this.follower.note([{ type: "notice", ...hook.notice }]);
      return this.#look();
    });
  }

  /** Changes the session's memory between looks. */
  update(change: (row: SessionRow) => void): Promise<void> {
    return this.#looks.run(() => {
      change(this.row);
      this.#save();
    });
  }

  unreachable(problem: string): Promise<void> {
    return this.#looks.run(() => {
      this.#problem = problem;
      this.#publish();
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
      this.main = this.#occupant.shell = this.#problem = memory.shell = null;
      this.#panes = [];
      this.follower.note([{ type: "ended", what: "terminal" }], () => this.#save());
      this.#publish();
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
      if (!target || this.lostItsPane(target)) {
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
      this.#publish();
    } catch (error) {
      this.#problem = `The session's state cannot be saved: ${reasonOf(error)}`;
      this.services.logger.error({ err: error, session: this.id }, "cannot save a session");
    }
  }

  /** The agent's pane was closed and its siblings live on. They are not this session. */
  lostItsPane(target: Target): boolean {
    const { pane, agent } = this.row.memory;
    return (
      this.services.multiplexer.capabilities.split &&
      agent !== null &&
      pane !== null &&
      !target.panes.some(({ id }) => id === pane)
    );
  }

  async #observe(target: Target): Promise<void> {
    const { memory } = this.row;
    const table = await this.services.processes();
    const panes = target.panes.map((pane) => {
      const known =
        this.#panes.find(({ id }) => id === pane.id) ?? new PaneObserver(target.key, pane, this.services);
      if (known.pane.state !== pane.state) known.stir();
      return Object.assign(known, { target: target.key, pane });
    });
    for (const pane of panes) await pane.identify(table, memory.agent);
    const main = choosePane(panes, memory);
    if (!main) throw new Error("The terminal has no pane.");
    [this.target, this.#panes, this.main] = [target, panes, main];
    Object.assign(memory, {
      key: target.key,
      pane: main.id,
      title: target.name,
      cwd: main.pane.cwd || memory.cwd,
    });
    this.row.target = foldKey(target.key);
    if (memory.scope === "available" && target.adoptable && !target.hidden && main.agent)
      memory.scope = "adopted";

    await this.#occupant.followAgent(main);
    for (const pane of panes) {
      if (pane !== main && !pane.agent) continue;
      const captured = await pane.readScreen(
        (pane === main && this.follower.tail?.evidence()) || NO_EVIDENCE,
      );
      if (pane === main && (captured || main.agent)) await this.#occupant.followShell(main);
    }
    this.#occupant.watchLaunch(main);

    if (
      this.#watches.set(
        this.#closed ? [] : panes.flatMap(({ agent, located }) => (agent && located.watch) || []),
      )
    )
      this.#alarm.within(0);
    if (panes.some((pane) => pane.expectsDialog)) this.#alarm.within(DIALOG_LOOK_MS);
  }

  #observation(): Observation {
    const { row, main, shell, services } = this;
    return {
      row,
      main,
      shell,
      problem: this.problem,
      siblings: this.#panes.filter((pane) => pane !== main),
      segment: this.follower.segment,
      tail: this.follower.tail,
      requests: this.requests.all,
      shellProvider: services.providers.find(({ kind }) => kind === "shell")?.name ?? null,
      backend: services.multiplexer.capabilities,
      hostName: services.hostName,
      gitBranch: row.memory.cwd ? branchOf(row.memory.cwd) : null,
    };
  }

  #publish(): void {
    const { row, main, problem } = this;
    const { memory } = row;
    const observation = this.#observation();
    const segment = this.boundSegment;
    const binding = digestOf([
      row.target,
      row.gone,
      providerName(observation),
      main?.located.conversation?.id,
      segment?.conversation.id,
      segment?.generation,
      memory.pane,
      main?.foreground?.identity,
      problem === null,
    ]);
    if (binding !== memory.binding)
      Object.assign(memory, { binding, bindingVersion: memory.bindingVersion + 1 });

    const dialogs = (problem === null ? this.#panes : []).flatMap((pane): SeenDialog[] => {
      const { dialog, foreground } = pane;
      return dialog && foreground
        ? [
            {
              pane: publicPaneId(pane, main),
              owner: foreground.identity,
              dialog,
              hookAtMs: pane.asksForDialog?.atMs ?? null,
            },
          ]
        : [];
    });
    this.requests.reconcile(
      dialogs,
      memory.bindingVersion,
      !problem && main?.state()?.state === "idle" ? "turn_ended" : "vanished",
    );
    memory.requests = this.requests.remembered;
    this.#save();
    const { status } = this.#announce({ ...observation, requests: this.requests.all });
    this.follower.seeState(status.state);
  }

  #announce(observation: Observation = this.#observation()): Session {
    const { gone, memory } = this.row;
    const offered =
      this.listed || memory.scope !== "available" || (this.target !== null && !this.target.hidden);
    return this.#announcer.update(describe(observation), {
      listed: offered && !gone,
      lastMessageMs: this.follower.lastPublishedMs,
    });
  }

  #save(): void {
    const text = JSON.stringify(this.row);
    if (text !== this.#saved) this.services.rows.save(this.row);
    this.#saved = text;
  }
}
