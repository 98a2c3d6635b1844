import { randomBytes } from "node:crypto";
import type { StreamCursor } from "@ccgram/protocol";
import type { CoreEvent } from "@ccgram/session-core";
import { subscribeWithRepublishing, type EventSource } from "./republish.js";

/** A durable frame, encoded once for every client. */
export interface LoggedEvent {
  seq: number;
  sessionId: string;
  frame: Buffer;
  timeMs: number;
}

export interface EventLog {
  position(this: void): StreamCursor;
  /** The events in `(cursor, boundary]`, or null if they cannot all be given. */
  replay(cursor: StreamCursor, boundary: number): LoggedEvent[] | null;
  listen(listener: (event: LoggedEvent) => void): () => void;
  close(): void;
}

const MAX_EVENTS = 1000;
const MAX_BYTES = 16 * 1024 * 1024;
const MAX_AGE_MS = 600_000;

/** Numbers the core's events and keeps the latest. With no client for ten minutes it stops, and costs nothing. */
export function createEventLog(sessions: EventSource): EventLog {
  const epoch = `e_${randomBytes(16).toString("base64url")}`;
  const listeners = new Set<(event: LoggedEvent) => void>();
  let ring: LoggedEvent[] = [];
  let ringBytes = 0;
  let seq = 0;
  let unsubscribe: (() => void) | undefined;
  let linger: NodeJS.Timeout | undefined;

  function trim(): void {
    const oldestMs = Date.now() - MAX_AGE_MS;
    while (ring[0] && (ring.length > MAX_EVENTS || ringBytes > MAX_BYTES || ring[0].timeMs < oldestMs)) {
      ringBytes -= ring.shift()!.frame.length;
    }
  }

  function record(event: CoreEvent): void {
    if (event.type === "feed.grew") return;
    const { type, sessionId, data } = event;
    const frame = Buffer.from(
      JSON.stringify({ v: 1, epoch, class: "durable", type, sessionId, seq: ++seq, data }),
    );
    const logged = { seq, sessionId, frame, timeMs: Date.now() };
    ring.push(logged);
    ringBytes += frame.length;
    trim();
    for (const listener of listeners) listener(logged);
  }

  function stop(): void {
    clearTimeout(linger);
    unsubscribe?.();
    unsubscribe = undefined;
    ring = [];
    ringBytes = 0;
    // A number that no event has stands for all that goes unseen, so no earlier cursor can resume.
    seq++;
  }

  return {
    position: () => ({ epoch, seq }),
    replay(cursor, boundary) {
      trim();
      if (cursor.epoch !== epoch || cursor.seq < 0 || cursor.seq > boundary) return null;
      const events = ring.filter((event) => event.seq > cursor.seq && event.seq <= boundary);
      return events.length === boundary - cursor.seq ? events : null;
    },
    listen(listener) {
      clearTimeout(linger);
      unsubscribe ??= subscribeWithRepublishing(sessions, record);
      listeners.add(listener);
      return () => {
        if (listeners.delete(listener) && listeners.size === 0) linger = setTimeout(stop, MAX_AGE_MS).unref();
      };
    },
    close() {
      listeners.clear();
      stop();
    },
  };
}
