import { ClientFrame, MAIN_PANE, type ServerFrame } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import type { EventLog, LoggedEvent } from "./event-log.js";
import { PING_INTERVAL_MS, type Peer } from "./peer.js";

type DataOf<Type> = Extract<ClientFrame, { type: Type }>["data"];

const HELLO_TIMEOUT_MS = 10_000;
const MAX_QUEUED_EVENTS = 256;
const MAX_QUEUED_BYTES = 16 * 1024 * 1024;
/** Above this, frames wait in the queue, where they are counted and shared with other clients. */
const MAX_BACKLOG_BYTES = 256 * 1024;

/** Serves `/v1/stream` to one client. */
export function serveStream(peer: Peer, log: EventLog, sessions: Pick<Sessions, "terminal">): void {
  const { epoch, seq: boundary } = log.position();
  const queue: LoggedEvent[] = [];
  let queuedBytes = 0;
  let replay: LoggedEvent[] = [];
  let filter: Set<string> | null = null;
  let greeted = false;
  let stopWatch = (): void => {};
  let timer = setTimeout(() => peer.close("invalid_request"), HELLO_TIMEOUT_MS);

  const hasRoom = (): boolean => peer.isOpen && peer.backlogBytes < MAX_BACKLOG_BYTES;
  const send = (frame: ServerFrame | Buffer): void => peer.send(frame, flush);

  function flush(): void {
    while (greeted && hasRoom()) {
      const event = replay.shift() ?? queue.shift();
      if (!event) return;
      if (event.seq > boundary) queuedBytes -= event.frame.length;
      send(event.frame);
    }
  }

  function enqueue(event: LoggedEvent): void {
    if (filter && !filter.has(event.sessionId)) return;
    if (queue.length >= MAX_QUEUED_EVENTS || queuedBytes > MAX_QUEUED_BYTES)
      return peer.close("resync_required");
    queue.push(event);
    queuedBytes += event.frame.length;
    flush();
  }

  function greet({ resume, heartbeat }: DataOf<"hello">): void {
    greeted = true;
    clearTimeout(timer);
    const missed = resume ? log.replay(resume, boundary) : null;
    replay = missed ?? [];
    const control = { v: 1, epoch, class: "control" } as const;
    const heartbeatMs = heartbeat ? PING_INTERVAL_MS : undefined;
    if (heartbeat) timer = setInterval(() => send({ ...control, type: "heartbeat", data: {} }), heartbeatMs);
    send({
      ...control,
      type: "welcome",
      data: { epoch, seq: boundary, resumed: missed !== null, heartbeatMs },
    });
    flush();
  }

  /** A client that is behind is not sent old screens: it gets the current one when it has caught up. */
  function watch({ sessionId, pane = MAIN_PANE, intervalMs = 1000 }: DataOf<"terminal.watch">): () => void {
    let next = setTimeout(() => void look());
    let stopped = false;
    let shown = "";
    async function look(): Promise<void> {
      try {
        const data = hasRoom() ? await sessions.terminal(sessionId, pane) : null;
        if (stopped) return;
        next = setTimeout(() => void look(), intervalMs);
        const state = data && `${data.hash} ${data.rows} ${data.cols}`;
        if (!state || state === shown) return;
        shown = state;
        send({ v: 1, epoch, class: "ephemeral", type: "terminal.frame", sessionId, data });
      } catch {
        if (!stopped) peer.close("backend_unavailable");
      }
    }
    return () => {
      stopped = true;
      clearTimeout(next);
    };
  }

  const stopListening = log.listen(enqueue);
  peer.onEnd(() => {
    stopListening();
    stopWatch();
    clearTimeout(timer);
    queue.length = replay.length = 0;
  });
  peer.onFrame(ClientFrame, (frame) => {
    if (greeted === (frame.type === "hello")) return peer.close("invalid_request");
    switch (frame.type) {
      case "hello":
        return greet(frame.data);
      case "subscribe":
        filter = frame.data.sessionIds === "*" ? null : new Set(frame.data.sessionIds);
        return;
      case "terminal.watch":
        stopWatch();
        stopWatch = watch(frame.data);
        return;
      case "terminal.unwatch":
        return stopWatch();
    }
  });
}
