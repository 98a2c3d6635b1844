import type { FeedCursor, FeedStart, Sessions } from "@ccgram/session-core";
import { ProtocolError, type Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Memory } from "../memory.js";
import type { TopicSettings } from "../options.js";
import { EVERYWHERE, GENERAL, placeKey, placeOf, type Place } from "../place.js";
import * as tables from "../schema.js";
import { isAt, type Store } from "../store.js";

/** A snapshot: read it again after an `await`. */
export interface Topic extends Place {
  sessionId: string | null;
  /** The name that Telegram shows, if the bot has seen it. No method reads it. */
  title: string | null;
  settings: TopicSettings;
  /** The watermark: everything before it was acknowledged, and so were `sentParts` messages of the next item. */
  cursor: FeedCursor | null;
  sentParts: number;
  /** Why Telegram takes nothing here. Delivery waits at its watermark. */
  blocked: string | null;
}

export interface BoundTopic extends Topic {
  sessionId: string;
  cursor: FeedCursor;
}

export interface Topics {
  /** Any topic that the bot has seen. */
  get(place: Place): Topic | null;
  bound(place: Place): BoundTopic | null;
  /** Null in a topic that is not bound. */
  sessionIn(place: Place): Promise<Session | null>;
  all(): BoundTopic[];
  /** At most one in each chat. */
  ofSession(sessionId: string): BoundTopic[];
  /**
   * Binds or rebinds, reading from `from` (default `start`). Another topic of that session in the same chat is
   * unbound. Binding the session that the topic already has changes nothing.
   */
  bind(place: Place, sessionId: string, options?: { from?: FeedStart }): Promise<BoundTopic>;
  /** The session keeps running, and is not adopted again. */
  unbind(place: Place): void;
  /** For a topic that was deleted: drops all that is stored about it. */
  forget(place: Place): void;
  update(place: Place, change: Partial<Omit<Topic, "chatId" | "threadId" | "sessionId">>): void;
  /**
   * Call with true before `sessions.create`, so that the new session is not adopted into a second topic. It
   * outlasts a restart, and ends with `bind` or with false.
   */
  expectSession(place: Place, expected: boolean): void;
  isExpectingSession(): boolean;
  /** Whether the session has ever had a topic. */
  hadTopic(sessionId: string): boolean;
}

interface TopicListener {
  bound(topic: BoundTopic): void;
  unbound(place: Place, sessionId: string): void;
}

export function createTopics(
  store: Store,
  memory: Memory,
  sessions: Sessions,
  listener: TopicListener,
): Topics {
  const known = new Map<string, Topic>(
    store
      .select()
      .from(tables.topics)
      .all()
      .map((row) => [placeKey(row), row]),
  );
  const expecting = memory.slot("topics.expecting", z.literal(true));
  const served = memory.slot("topics.served", z.literal(true));

  const isBound = (topic: Topic | undefined): topic is BoundTopic =>
    Boolean(topic?.sessionId && topic.cursor !== null);
  const all = (): BoundTopic[] => [...known.values()].filter(isBound);
  const ofSession = (sessionId: string): BoundTopic[] =>
    all().filter((topic) => topic.sessionId === sessionId);

  function bound(place: Place): BoundTopic | null {
    const topic = known.get(placeKey(place));
    return isBound(topic) ? topic : null;
  }

  function save(place: Place, change: Partial<Topic>): Topic {
    const existing = known.get(placeKey(place));
    const topic: Topic = {
      ...placeOf(place),
      sessionId: null,
      title: null,
      settings: { toolMode: "ephemeral", toolCalls: "default" },
      cursor: null,
      sentParts: 0,
      blocked: null,
      ...existing,
      ...change,
    };
    if (existing) store.update(tables.topics).set(change).where(isAt(tables.topics, place)).run();
    else store.insert(tables.topics).values(topic).run();
    known.set(placeKey(place), topic);
    return topic;
  }

  function unbind(place: Place): void {
    const topic = bound(place);
    if (!topic) return;
    save(place, { sessionId: null, cursor: null, sentParts: 0 });
    listener.unbound(placeOf(place), topic.sessionId);
  }

  return {
    get: (place) => known.get(placeKey(place)) ?? null,
    bound,
    all,
    ofSession,
    unbind,
    async sessionIn(place) {
      const topic = bound(place);
      return topic && sessions.get(topic.sessionId);
    },
    async bind(place, sessionId, { from = "start" } = {}) {
      if (place.threadId === GENERAL)
        throw new ProtocolError("invalid_request", "A session needs a topic of its own.");
      const cursor = await sessions.openFeed(sessionId, from);
      const current = bound(place);
      if (current?.sessionId === sessionId) {
        expecting.delete(place);
        return current;
      }
      unbind(place);
      for (const twin of ofSession(sessionId)) if (twin.chatId === place.chatId) unbind(twin);
      const topic = { ...save(place, { sessionId, cursor, sentParts: 0, blocked: null }), sessionId, cursor };
      served.set(EVERYWHERE, true, sessionId);
      expecting.delete(place);
      listener.bound(topic);
      return topic;
    },
    forget(place) {
      unbind(place);
      known.delete(placeKey(place));
      for (const table of [tables.topics, tables.memory, tables.tokens, tables.prompts]) {
        store.delete(table).where(isAt(table, place)).run();
      }
    },
    update: (place, change) => void save(place, change),
    expectSession: (place, expected) => (expected ? expecting.set(place, true) : expecting.delete(place)),
    isExpectingSession: () => expecting.all().length > 0,
    hadTopic: (sessionId) => served.get(EVERYWHERE, sessionId) !== null,
  };
}
