import { ProtocolError } from "@ccgram/protocol";
import { reasonOf, type Listing, type Target } from "../ports/index.js";
import { Alarm } from "../scheduling/alarm.js";
import { pacer } from "../scheduling/pace.js";
import { coalesced } from "../scheduling/serial.js";
import { blankRow, foldKey, isGuest, newSessionId, type SessionMemory, type SessionRow } from "./memory.js";
import type { Services } from "./services.js";
import { Tracker } from "./tracker.js";

/** A backend that is down, or a terminal that is neither listed nor proved gone, is asked about this often. */
const RETRY_MS = 2000;

const placeOf = (row: SessionRow): string => row.target ?? foldKey(row.memory.key);

/** Keeps a tracker for each of the backend's targets, and with its pane if that moves. Only proof ends one. */
export class Discovery {
  /** Why the last listing was not complete. */
  problem: string | null = null;
  #reachable = true;
  readonly #trackers = new Map<string, Tracker>();
  readonly #startedAtMs = Date.now();
  readonly #retry = new Alarm(() => void this.refresh());
  #creations = 0;
  #repairDue = false;
  #closed = false;

  /** `claim` gives the session that was being launched into a target when the daemon last stopped. */
  constructor(
    private readonly services: Services,
    private readonly claim: (target: Target) => SessionRow | null,
  ) {
    for (const row of services.rows.live()) this.track(row);
  }

  get reachable(): boolean {
    return this.#reachable;
  }

  live(): Tracker[] {
    return [...this.#trackers.values()].filter(({ row }) => !row.gone);
  }

  byTarget(key: string): Tracker | undefined {
    const folded = foldKey(key);
    return this.live().find(({ row }) => row.target === folded);
  }

  /** The target's own session and its guests. */
  inTarget(key: string): Tracker[] {
    const folded = foldKey(key);
    return this.live().filter(({ row }) => placeOf(row) === folded);
  }

  /** A session whose terminal is gone too. */
  find(sessionId: string): Tracker | undefined {
    const tracked = this.#trackers.get(sessionId);
    const row = tracked ? undefined : this.services.rows.byId(sessionId);
    return row ? this.#trackerOf(row) : tracked;
  }

  require(sessionId: string): Tracker {
    const tracker = this.find(sessionId);
    if (!tracker) throw new ProtocolError("not_found", "There is no such session.");
    return tracker;
  }

  requireLive(sessionId: string): Tracker {
    const tracker = this.require(sessionId);
    if (tracker.row.gone) throw new ProtocolError("not_found", "This session's terminal is gone.");
    return tracker;
  }

  track(row: SessionRow): Tracker {
    const tracker = this.#trackerOf(row);
    this.#trackers.set(row.id, tracker);
    return tracker;
  }

  blankRow(id: string = newSessionId()): SessionRow {
    return blankRow(id, this.#startedAtMs);
  }

  /** Lists the targets and looks at those that differ. It never rejects. */
  readonly refresh: () => Promise<void> = coalesced(() =>
    this.#refresh().catch((err: unknown) => {
      this.services.logger.error({ err }, "cannot bring the sessions up to date");
      this.#retry.within(RETRY_MS);
    }),
  );

  /** The slow sweep: looks at everything, for whatever a watch has missed. */
  repair(): Promise<void> {
    this.#repairDue = true;
    return this.refresh();
  }

  /** Unknown targets wait meanwhile, since one of them is the terminal that is being made. */
  async whileCreating<T>(job: () => Promise<T>): Promise<T> {
    this.#creations++;
    try {
      return await job();
    } finally {
      this.#creations--;
      void this.refresh();
    }
  }

  async retire(tracker: Tracker, { release }: { release: boolean }): Promise<void> {
    await tracker.end(release);
    if (this.#trackers.get(tracker.id) === tracker) this.#trackers.delete(tracker.id);
    await tracker.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#retry.close();
    await this.refresh();
    await Promise.all([...this.#trackers.values()].map((tracker) => tracker.close()));
  }

  #trackerOf(row: SessionRow): Tracker {
    return new Tracker(row, this.services, this.refresh);
  }

  async #list(): Promise<Listing> {
    const { multiplexer, logger } = this.services;
    let listing: Listing;
    try {
      listing = await multiplexer.list();
      this.#reachable = true;
    } catch (error) {
      listing = { targets: [], problem: reasonOf(error) };
      this.#reachable = false;
    }
    if (listing.problem !== null && this.problem === null)
      logger.warn({ reason: listing.problem }, `${multiplexer.name} cannot be listed in full`);
    if (listing.problem === null && this.problem !== null)
      logger.info({}, `${multiplexer.name} can be listed again`);
    this.problem = listing.problem;
    return listing;
  }

  async #refresh(): Promise<void> {
    if (this.#closed) return;
    const repair = this.#repairDue;
    this.#repairDue = false;
    // Taken first: a session that is created during the listing is not missing from it.
    const missing = new Set(this.live());
    const listedAt = performance.now();
    const { targets, problem } = await this.#list();
    const table = await this.services.processes();
    await this.#followMovedPanes(targets);
    const byKey = new Map<string, Tracker[]>();
    for (const tracker of this.live()) {
      const key = placeOf(tracker.row);
      byKey.set(key, [...(byKey.get(key) ?? []), tracker]);
    }
    const pace = pacer();

    for (const target of targets) {
      if (this.#closed) return;
      for (const tracker of await this.#trackersFor(target, byKey.get(foldKey(target.key)))) {
        missing.delete(tracker);
        if (repair) await tracker.repair();
        if (repair || !tracker.isCurrent(target, table)) await tracker.look({ target, at: listedAt });
      }
      await pace();
    }
    for (const tracker of missing) await this.#account(tracker, problem);
    if (problem !== null) this.#retry.within(RETRY_MS);
  }

  /** Before any target is settled, so that neither end of a move is taken for a death or for a new session. */
  async #followMovedPanes(targets: readonly Target[]): Promise<void> {
    const holders = new Map<string | null, string>();
    for (const target of targets) for (const { key } of target.panes) if (key) holders.set(key, target.key);
    for (const tracker of this.live()) {
      const holder = holders.get(tracker.row.memory.pane);
      if (holder !== undefined && holder !== tracker.row.memory.key) await tracker.moveTo(holder);
    }
  }

  async #trackersFor(target: Target, known = this.inTarget(target.key)): Promise<Tracker[]> {
    const staying: Tracker[] = [];
    for (const tracker of known) if (await this.#stays(tracker, target)) staying.push(tracker);
    const [first] = staying;
    if (!first) {
      const tracker = await this.#trackerForVacant(target);
      return tracker ? [tracker] : [];
    }
    if (staying.every(({ row }) => isGuest(row))) {
      await this.#give(target, first, { foundName: target.name });
      await first.look();
    }
    return staying;
  }

  /** Ends a session whose pane was closed: what is left of the target is not its agent. */
  async #stays(tracker: Tracker, target: Target): Promise<boolean> {
    const { row, terminal } = tracker;
    if (row.gone) return false;
    if (!terminal.lostItsPane(target)) return true;
    // The listing may be older than the pane.
    const fresh = await this.services.multiplexer.inspect(target.key);
    if (!fresh || !terminal.lostItsPane(fresh)) return true;
    const anyPaneWillDo = row.memory.agent === null && terminal.shareOf(fresh).panes.length > 0;
    if (anyPaneWillDo) await tracker.update(({ memory }) => void (memory.pane = null));
    else await this.retire(tracker, { release: true });
    return anyPaneWillDo;
  }

  async #give(target: Target, tracker: Tracker, memory: Partial<SessionMemory>): Promise<void> {
    // A session that once had this identity gives it up to the terminal that has it now.
    const stored = this.services.rows.byTarget(target.key);
    if (stored) this.services.rows.save({ ...stored, target: null });
    await tracker.update((row) => {
      row.target = foldKey(target.key);
      Object.assign(row.memory, { key: target.key, ...memory });
    });
  }

  async #trackerForVacant(target: Target): Promise<Tracker | null> {
    const predecessor = target.succeeds === undefined ? undefined : this.byTarget(target.succeeds);
    if (predecessor) {
      await this.#give(target, predecessor, { pane: null });
      return predecessor;
    }
    if (this.#creations > 0) return null;
    const { rows } = this.services;
    const row =
      rows.byTarget(target.key) ?? rows.byTarget(target.succeeds) ?? this.claim(target) ?? this.blankRow();
    const returning = {
      ...row,
      target: foldKey(target.key),
      gone: false,
      memory: { ...row.memory, key: target.key, pane: null },
    };
    const replaced = this.#trackers.get(row.id);
    if (replaced) await replaced.close();
    return this.track(returning);
  }

  async #account(tracker: Tracker, problem: string | null): Promise<void> {
    if (tracker.row.gone || this.#trackers.get(tracker.id) !== tracker) return;
    const gone =
      problem === null && (await this.services.multiplexer.isGone(tracker.row.memory.key).catch(() => false));
    if (gone) return this.retire(tracker, { release: false });
    await tracker.unreachable(problem ?? "The terminal is not listed, but is not known to be gone.");
  }
}
