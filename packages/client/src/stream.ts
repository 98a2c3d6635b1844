import {
  CLOSE_CODE,
  MAIN_PANE,
  type ClientFrame,
  type DurableFrame,
  type ServerFrame,
  type StreamCursor,
  type Terminal,
} from "@ccgram/protocol";
import { backoffMs } from "./backoff.js";
import { hasCode } from "./errors.js";
import type { Socket, Transport } from "./transport.js";

/** `unauthorized` is final: the token was revoked or has expired. */
export type Connection = "connecting" | "online" | "offline" | "unauthorized";

export interface StreamListener {
  /** Each event once and in order, across reconnections. */
  onEvent(event: DurableFrame): void;
  /** The first connection, or one that could not resume: load sessions and history again. */
  onResync?(): void;
  onConnection?(connection: Connection): void;
}

export interface TerminalWatch {
  sessionId: string;
  pane?: string;
  /** 500 to 30,000. */
  intervalMs?: number;
  onFrame(terminal: Terminal): void;
  /** The session or pane cannot be read. The watch has ended. */
  onEnd?(): void;
}

export interface Stream {
  /** Replaces the stream's one terminal watch. Returns a function that ends it. */
  watchTerminal(watch: TerminalWatch): () => void;
  /** Reconnects now. Call it when the device wakes or its network returns. */
  reconnect(): void;
  close(): void;
}

const WELCOME_TIMEOUT_MS = 15_000;

export function openStream(transport: Transport, listener: StreamListener): Stream {
  let socket: Socket | undefined;
  let cursor: StreamCursor | null = null;
  let watch: TerminalWatch | undefined;
  let connection: Connection = "connecting";
  let timer: ReturnType<typeof setTimeout> | undefined;
  let silenceMs: number | undefined;
  let welcomed = false;
  let closed = false;
  let failures = 0;
  // Whatever an abandoned attempt still does is ignored.
  let attempt = 0;

  const send = (frame: ClientFrame): void => socket?.send(JSON.stringify(frame));

  function report(next: Connection): void {
    if (connection === next) return;
    connection = next;
    listener.onConnection?.(next);
  }

  function sendWatch(): void {
    if (!welcomed) return;
    if (!watch) return send({ type: "terminal.unwatch", data: {} });
    const { sessionId, pane, intervalMs } = watch;
    send({ type: "terminal.watch", data: { sessionId, pane, intervalMs } });
  }

  function abandon(): void {
    attempt++;
    welcomed = false;
    clearTimeout(timer);
    socket?.close();
    socket = undefined;
  }

  function lost(unauthorized = false): void {
    abandon();
    if (unauthorized) closed = true;
    else timer = setTimeout(connect, backoffMs(failures++));
    report(unauthorized ? "unauthorized" : "offline");
  }

  function expectFrame(): void {
    clearTimeout(timer);
    if (silenceMs) timer = setTimeout(() => lost(), silenceMs);
  }

  function receive(frame: ServerFrame): void {
    if (frame.type === "welcome") {
      const { epoch, seq, resumed, heartbeatMs } = frame.data;
      welcomed = true;
      failures = 0;
      silenceMs = heartbeatMs && heartbeatMs * 2.5;
      expectFrame();
      if (watch) sendWatch();
      // After a resume the cursor stays put: the replay has yet to arrive.
      if (!resumed) {
        cursor = { epoch, seq };
        listener.onResync?.();
      }
      return report("online");
    }
    expectFrame();
    if (frame.class === "durable") {
      cursor = { epoch: frame.epoch, seq: frame.seq };
      listener.onEvent(frame);
    } else if (frame.type === "terminal.frame" && frame.sessionId === watch?.sessionId) {
      if (frame.data.pane === (watch.pane ?? MAIN_PANE)) watch.onFrame(frame.data);
    }
  }

  function closedBy(code: number, reason: string): void {
    if (code === CLOSE_CODE.resync_required) cursor = null;
    // Asking for the same watch again would only end the next connection too.
    const failed = reason === "backend_unavailable" || reason === "invalid_request" ? watch : undefined;
    if (failed) watch = undefined;
    lost(reason === "unauthorized");
    failed?.onEnd?.();
  }

  function connect(): void {
    if (closed) return;
    abandon();
    const mine = attempt;
    silenceMs = WELCOME_TIMEOUT_MS;
    expectFrame();
    transport.socket("stream").then(
      (opened) => {
        // A close always follows.
        opened.addEventListener("error", () => {});
        if (mine !== attempt) return opened.close();
        socket = opened;
        opened.addEventListener("open", () => {
          send({ type: "hello", data: { protocol: "ccgram/1", resume: cursor, heartbeat: true } });
        });
        opened.addEventListener("message", ({ data }) => {
          if (mine === attempt) receive(JSON.parse(String(data)) as ServerFrame);
        });
        opened.addEventListener("close", ({ code, reason }) => {
          if (mine === attempt) closedBy(code, reason);
        });
      },
      (error: unknown) => {
        if (mine === attempt) lost(hasCode(error, "unauthorized"));
      },
    );
  }

  connect();
  return {
    watchTerminal(next) {
      watch = next;
      sendWatch();
      return () => {
        if (watch !== next) return;
        watch = undefined;
        sendWatch();
      };
    },
    reconnect: connect,
    close() {
      closed = true;
      abandon();
    },
  };
}
