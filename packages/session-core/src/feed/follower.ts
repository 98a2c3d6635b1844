import type { Message, Status } from "@ccgram/protocol";
import type { Deliveries } from "../actions/deliveries.js";
import type { EventHub } from "../events/hub.js";
import { reasonOf, type AgentProvider, type Conversation, type Logger } from "../ports/index.js";
import { Alarm } from "../scheduling/alarm.js";
import { latestPast } from "../scheduling/clock.js";
import { PathWatches } from "../scheduling/path-watch.js";
import { coalesced, Serial } from "../scheduling/serial.js";
import type { FeedContent } from "../sessions.js";
import { withFile, type TranscriptFile } from "../transcripts/file.js";
import { findOpening } from "../transcripts/opening.js";
import { FILE_START } from "../transcripts/records.js";
import { TranscriptTail } from "../transcripts/tail.js";
import type { Journaled, Segment } from "./entries.js";
import type { Journal } from "./journal.js";
import { LATE_WRITES_MS, seal, sizeNow } from "./sealing.js";

interface FollowerServices {
  journal: Journal;
  deliveries: Deliveries;
  hub: EventHub;
  logger: Logger;
}

/** Writes one session's journal, and follows its current transcript. */
export class Follower {
  /** Why the transcript cannot be read. */
  problem: string | null = null;
  lastPublishedMs = 0;
  #segment: Journaled<Segment> | null;
  #provider: AgentProvider | null = null;
  #tail: TranscriptTail | null = null;
  /** What the file held before this run followed it is history, not news. */
  #quietUntil: number | null = null;
  #busy = false;
  #closed = false;
  readonly #changes = new Serial();
  readonly #watches = new PathWatches(() => void this.sync());
  readonly #lateWrites = new Alarm(() => this.#sealLeftSegments());
  readonly #turnOver = new Alarm(() => {
    this.#endTurn().catch((err: unknown) =>
      this.services.logger.warn({ err, session: this.sessionId }, "cannot note the end of a turn"),
    );
  });

  constructor(
    private readonly sessionId: string,
    private readonly services: FollowerServices,
    private readonly onChange: () => void,
  ) {
    this.#segment = services.journal.segment(sessionId);
  }

  get segment(): Segment | null {
    return this.#segment?.entry ?? null;
  }

  get tail(): TranscriptTail | null {
    return this.#tail;
  }

  /** Reads what the transcript has gained. It never rejects. */
  readonly sync: () => Promise<void> = coalesced(() => this.#changes.run(() => this.#sync()));

  async follow(
    provider: AgentProvider,
    conversation: Conversation,
    sinceMs: number,
    atMs: number = Date.now(),
  ): Promise<void> {
    const open = this.segment?.end === null ? this.segment : null;
    const same = open?.conversation.id === conversation.id && open.conversation.path === conversation.path;
    if (same && this.#provider === provider) return;
    await this.#changes.run(async () => {
      if (!same) await this.#begin(provider, conversation, sinceMs, atMs);
      this.#provider = provider;
      this.#tail = null;
      this.#watches.set(this.#closed ? [] : [conversation.path]);
      await this.#sync();
      this.#grew();
    });
  }

  /** The agent has gone: its transcript is read to the end, and no further. */
  async leave(): Promise<void> {
    await this.#changes.run(async () => {
      await this.#sync();
      if (this.#segment) seal(this.services.journal, this.#segment);
      this.#provider = this.#tail = this.problem = null;
      this.#watches.set([]);
    });
  }

  /** `alongside` runs in the same transaction, so that a crash neither loses the note nor repeats it. */
  note(contents: FeedContent[], alongside: () => void = () => {}): void {
    const { journal } = this.services;
    const after = this.segment ? sizeNow(this.segment) : 0;
    journal.atomically(() => {
      for (const content of contents) journal.append(this.sessionId, { type: "note", content, after });
      alongside();
    });
    if (contents.length > 0) this.#grew();
  }

  /** Told after each look. Where the transcript never says so, an agent that stays idle has ended its turn. */
  seeState(state: Status["state"]): void {
    if (!this.#provider?.transcript.leavesTurnsOpen || state === "unknown") return;
    const wasBusy = this.#busy;
    this.#busy = state === "working" || state === "blocked";
    if (wasBusy && state === "idle") this.#turnOver.within(LATE_WRITES_MS);
  }

  repair(): Promise<void> {
    this.#watches.repair();
    const { segment } = this;
    const unchanged = !segment || (!this.problem && sizeNow(segment) === (segment.mark?.size ?? 0));
    return unchanged ? Promise.resolve() : this.sync();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#watches.set([]);
    this.#lateWrites.close();
    this.#turnOver.close();
    await this.#changes.run(() => {});
  }

  async #begin(
    provider: AgentProvider,
    conversation: Conversation,
    watchedSinceMs: number,
    atMs: number,
  ): Promise<void> {
    const { journal } = this.services;
    const previous = this.#segment;
    // The old conversation's last words go to live clients too.
    await this.#sync();
    const earlier = journal
      .segments(this.sessionId)
      .find(({ entry }) => entry.conversation.path === conversation.path);
    if (earlier) seal(journal, earlier);
    const sinceMs = latestPast(watchedSinceMs, previous?.atMs);
    const opened = await withFile(conversation.path, async (file) => {
      let start = await findOpening(file, provider.transcript, { sinceMs, latestReply: !earlier });
      if (earlier && start.offset < (earlier.entry.end ?? 0)) {
        start = await findOpening(file, provider.transcript, { sinceMs: Infinity, latestReply: false });
      }
      return {
        start,
        mark: file.mark(),
        rewritten: Boolean(earlier?.entry.mark && !file.continues(earlier.entry.mark)),
      };
    });
    const start = opened?.start ?? FILE_START;
    this.#segment = journal.append<Segment>(
      this.sessionId,
      {
        type: "conversation",
        provider: provider.name,
        conversation,
        start,
        sinceMs,
        end: null,
        mark: opened?.mark ?? null,
        obsolete: false,
        generation: (earlier?.entry.generation ?? 0) + (opened?.rewritten ? 1 : 0),
        cause: !previous ? "first" : start.offset > 0 ? "resumed" : "new",
      },
      atMs,
    );
    this.#quietUntil = start.offset;
    if (previous?.entry.end === null) this.#lateWrites.within(LATE_WRITES_MS + 10);
  }

  async #sync(): Promise<void> {
    const [segment, provider] = [this.#segment, this.#provider];
    if (!segment || this.#closed || (!provider && segment.entry.end !== null)) return;
    const before = this.problem;
    try {
      const changed = await withFile(segment.entry.conversation.path, (file) =>
        provider ? this.#read(file, segment, provider) : this.#noticeRewrite(file, segment),
      );
      this.problem = null;
      if (changed || before) this.onChange();
    } catch (error) {
      this.problem = `The transcript cannot be read: ${reasonOf(error)}`;
      if (this.problem === before) return;
      this.services.logger.warn({ err: error, session: this.sessionId }, "cannot read a transcript");
      this.onChange();
    }
  }

  async #read(file: TranscriptFile, segment: Journaled<Segment>, provider: AgentProvider): Promise<boolean> {
    const { mark } = segment.entry;
    const continues = !mark || file.continues(mark);
    if (this.#tail && continues && mark?.size === file.size && mark.inode === file.inode) return false;
    if (!continues) {
      segment = this.#restart(file, segment);
    } else {
      const replaced = mark !== null && mark.inode !== file.inode;
      const entry = {
        ...segment.entry,
        mark: file.mark(),
        generation: segment.entry.generation + (replaced ? 1 : 0),
      };
      this.services.journal.save({ ...segment, entry });
      segment.entry = entry;
      if (replaced) this.#tail = this.#quietUntil = null;
    }
    this.#grew();
    this.#tail ??= new TranscriptTail(
      provider.transcript,
      this.services.deliveries.sourceFor(this.sessionId, segment.entry),
      this.#quietUntil ?? (mark ? file.size : 0),
      (message) => this.#publish(message),
    );
    await this.#tail.advance(file);
    return true;
  }

  /** A conversation can be rewritten and then left while the daemon is down. Its end must still be read. */
  #noticeRewrite(file: TranscriptFile, segment: Journaled<Segment>): boolean {
    const { mark } = segment.entry;
    if (!mark || file.continues(mark)) return false;
    this.#restart(file, segment);
    this.#grew();
    return true;
  }

  /** The file was truncated or rewritten. Readers skip what they have seen of it by its times. */
  #restart(file: TranscriptFile, old: Journaled<Segment>): Journaled<Segment> {
    const { journal } = this.services;
    const { entry } = old;
    this.#segment = journal.atomically(() => {
      journal.save({ ...old, entry: { ...entry, end: entry.mark?.size ?? 0, obsolete: true } });
      return journal.append<Segment>(this.sessionId, {
        ...entry,
        start: FILE_START,
        mark: file.mark(),
        generation: entry.generation + 1,
        cause: "rewritten",
      });
    });
    this.#tail = this.#quietUntil = null;
    return this.#segment;
  }

  async #endTurn(): Promise<void> {
    await this.sync();
    if (this.#busy || this.#closed || this.#tail?.turn !== "working") return;
    this.#tail.turn = "idle";
    this.note([{ type: "turn_end", outcome: "completed" }]);
  }

  #sealLeftSegments(): void {
    const { journal, logger } = this.services;
    try {
      for (const left of journal.segments(this.sessionId).slice(1)) seal(journal, left);
    } catch (error) {
      logger.warn({ err: error, session: this.sessionId }, "cannot close a conversation in the journal");
    }
    this.#grew();
  }

  #publish(message: Message): void {
    this.lastPublishedMs = Date.now();
    // A short turn can pass between two looks.
    this.#busy = true;
    this.services.hub.publish({ type: "message.upsert", sessionId: this.sessionId, data: message });
  }

  #grew(): void {
    this.services.hub.publish({ type: "feed.grew", sessionId: this.sessionId });
  }
}
