import { ProtocolError } from "@ccgram/protocol";
import { reasonOf, type Listing, type Target } from "../ports/index.js";
import { Alarm } from "../scheduling/alarm.js";
import { pacer } from "../scheduling/pace.js";
import { coalesced } from "../scheduling/serial.js";
import { blankRow, foldKey, newSessionId, type SessionRow } from "./memory.js";
import type { Services } from "./services.js";
import { Tracker } from "./tracker.js";

/** A backend that is down, or a terminal that is neither listed nor proved gone, is asked about this often. */
const RETRY_MS = 2000;

/** Keeps one tracker for each of the backend's targets. Only proof ends one. */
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
    const byKey = new Map(this.live().map((tracker) => [tracker.row.target, tracker]));
    const pace = pacer();

    for (const target of targets) {
      if (this.#closed) return;
      const tracker = await this.#trackerFor(target, byKey);
      if (!tracker) continue;
      missing.delete(tracker);
      if (repair) await tracker.repair();
      if (repair || !tracker.isCurrent(target, table)) await tracker.look({ target, at: listedAt });
      await pace();
    }
    for (const tracker of missing) await this.#account(tracker, problem);
    if (problem !== null) this.#retry.within(RETRY_MS);
  }

  async #trackerFor(target: Target, byKey: Map<string | null, Tracker>): Promise<Tracker | null> {
    const key = foldKey(target.key);
    const known = byKey.get(key) ?? this.byTarget(key);
    if (known && !known.row.gone) {
      if (!known.terminal.lostItsPane(target)) return known;
      // The listing may be older than the pane.
      const fresh = await this.services.multiplexer.inspect(target.key);
      if (!fresh || !known.terminal.lostItsPane(fresh)) return known;
      await this.retire(known, { release: true });
    }

    const predecessor = target.succeeds === undefined ? undefined : this.byTarget(target.succeeds);
    const stored = this.services.rows.byTarget(target.key);
    if (predecessor) {
      // A session that once had this identity gives it up to the terminal that has it now.
      if (stored) this.services.rows.save({ ...stored, target: null });
      await predecessor.update((row) => {
        row.target = key;
        Object.assign(row.memory, { key: target.key, pane: null });
      });
      return predecessor;
    }
    if (this.#creations > 0) return null;
    const row =
      stored ?? this.services.rows.byTarget(target.succeeds) ?? this.claim(target) ?? this.blankRow();
    const returning = {
      ...row,
      target: key,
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
