import type { Socket } from "node:net";
import type { Logger, MultiplexerEvent } from "@ccgram/session-core/ports";
import type { PaneRecord } from "./agents.js";
import type { Identities } from "./identities.js";
import { DEADLINE_MS, openRequest, RefusedError, type Line } from "./socket.js";

/** Closing does not cascade, so each level is watched. All of these cover the whole server. */
const ESSENTIAL = ["pane.exited", "pane.closed", "tab.closed", "workspace.closed"];
/** Left out for a server that does not know one of them. */
const OPTIONAL = ["pane.agent_detected", "pane.moved", "pane.updated", "tab.renamed", "workspace.renamed"];
/** No event is promised for a new identity, or for an agent that returns to its shell. */
const REREAD_MS = 5000;
/** An agent that has just appeared is about to get its identity. */
const EAGER = { everyMs: 500, looks: 10 };
const RETRY_MS = 1000;
/** Herdr resumes its agents after a restart, which takes them a while. */
const RESUME_MS = 30_000;

export interface Watcher {
  /** Reads the agents again, and gives cues for what differs. */
  look(): Promise<void>;
  /** Whether this target was lost with the server and may yet come back. */
  mayReturn(key: string): boolean;
  /** A listing shows this target, so if it goes missing now it was closed. */
  hasReturned(key: string): void;
  stop(): void;
}

interface WatcherOptions {
  path: string;
  identities: Identities;
  logger: Logger;
  emit: (event: MultiplexerEvent) => void;
}

export function createWatcher({ path, identities, logger, emit }: WatcherOptions): Watcher {
  let seen = new Map<string, PaneRecord>();
  let shape = "";
  let stream: { socket: Socket; panes: string } | undefined;
  let serverWide = [...ESSENTIAL, ...OPTIONAL];
  let timer: NodeJS.Timeout | undefined;
  let looking: Promise<void> | undefined;
  let stale = false;
  let stopped = false;
  let failures = 0;
  let eagerLooks = 0;
  const lost = new Map<string, number>();

  function lookIn(ms: number): void {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(() => void look(), ms);
  }

  function onLine({ event, data }: Line): void {
    if (event?.endsWith("renamed")) emit({ type: "changed" });
    if (event?.endsWith("agent_status_changed")) {
      for (const [target, record] of seen)
        if (record.pane_id === data?.pane_id) emit({ type: "activity", target });
    }
    // Old events are replayed, so each is only a hint. After the acknowledgement this reads the first status.
    void look();
  }

  function onEnd(error: Error): void {
    stream = undefined;
    const code = error instanceof RefusedError ? error.code : "";
    if (code === "invalid_request") serverWide = ESSENTIAL;
    else if (code !== "pane_not_found") awaitReturn(seen.keys());
    logger.debug({ err: error }, "Herdr's event stream ended");
    lookIn(RETRY_MS);
  }

  function awaitReturn(keys: Iterable<string>): void {
    for (const key of keys) lost.set(key, performance.now() + RESUME_MS);
  }

  function subscribe(records: PaneRecord[]): void {
    const panes = records.map((record) => record.pane_id).sort();
    if (stream?.panes === panes.join()) return;
    stream?.socket.destroy();
    const subscriptions = [
      ...serverWide.map((type) => ({ type })),
      ...panes.map((pane_id) => ({ type: "pane.agent_status_changed", pane_id })),
    ];
    const request = { method: "events.subscribe", params: { subscriptions }, deadlineMs: DEADLINE_MS };
    stream = { socket: openRequest(path, request, onLine, onEnd), panes: panes.join() };
  }

  async function compare(): Promise<void> {
    const { found, agents } = await identities.survey(false);
    if (stopped) return;
    if (failures > 0) logger.info({}, "Herdr answers again");
    failures = 0;
    const before = seen;
    seen = new Map(found.map(({ key, record }) => [key, record]));
    for (const [key, until] of lost) if (seen.has(key) || until < performance.now()) lost.delete(key);
    for (const [target, now] of seen) {
      const old = before.get(target);
      if (old?.agent_status !== now.agent_status || old.terminal_title !== now.terminal_title) {
        emit({ type: "activity", target });
      }
    }
    const places = found.map(({ key, record }) => [
      key,
      record.pane_id,
      record.tab_id,
      record.agent,
      record.cwd,
    ]);
    const previous = shape;
    shape = JSON.stringify([places, agents.problem, agents.safe.length, lost.size]);
    if (shape !== previous) {
      eagerLooks = agents.safe.some((record) => !record.agent_session) ? EAGER.looks : 0;
      emit({ type: "changed" });
    }
    subscribe([...seen.values()]);
  }

  function failed(err: unknown): void {
    if (stopped) return;
    awaitReturn([...seen.keys(), ...lost.keys()]);
    shape = "";
    if (failures++ > 0) return;
    logger.warn({ err }, "lost Herdr");
    emit({ type: "changed" });
  }

  function look(): Promise<void> {
    stale = true;
    return (looking ??= (async () => {
      do {
        stale = false;
        await compare().catch(failed);
      } while (stale && !stopped);
      looking = undefined;
      if (failures > 0) lookIn(Math.min(RETRY_MS * failures, REREAD_MS));
      else lookIn(eagerLooks-- > 0 ? EAGER.everyMs : REREAD_MS);
    })());
  }

  return {
    look,
    mayReturn: (key) => lost.has(key),
    hasReturned: (key) => void lost.delete(key),
    stop() {
      stopped = true;
      clearTimeout(timer);
      stream?.socket.destroy();
    },
  };
}
