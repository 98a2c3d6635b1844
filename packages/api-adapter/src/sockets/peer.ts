import { CLOSE_CODE } from "@ccgram/protocol";
import type { WebSocket } from "ws";
import type * as z from "zod";
import type { Caller } from "../http/gate.js";
import { parseJson } from "../http/input.js";

type CloseReason = keyof typeof CLOSE_CODE;

/** One WebSocket client. Nothing here waits for it. */
export interface Peer {
  readonly caller: Caller;
  readonly isOpen: boolean;
  /** Bytes that the client has not taken yet. */
  readonly backlogBytes: number;
  /** Sends a text frame, unless the device was revoked. `onFlushed` is called when the kernel has it. */
  send(frame: Buffer | object, onFlushed?: () => void): void;
  /** A frame that does not fit `schema` ends the connection. */
  onFrame<Frame>(schema: z.ZodType<Frame>, listener: (frame: Frame) => void): void;
  /** Called once, as soon as either side starts to close. */
  onEnd(listener: () => void): void;
  /** Closes if the device was revoked. */
  checkAccess(): void;
  close(reason: CloseReason, code?: number): void;
}

export const PING_INTERVAL_MS = 20_000;

export function createPeer(socket: WebSocket, caller: Caller): Peer {
  const endListeners: (() => void)[] = [];
  let open = true;
  let answered = true;

  const pings = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_INTERVAL_MS);

  function end(): void {
    open = false;
    clearInterval(pings);
    for (const listener of endListeners.splice(0)) listener();
  }

  function close(reason: CloseReason, code: number = CLOSE_CODE[reason]): void {
    if (!open) return;
    socket.close(code, reason);
    end();
  }

  function checkAccess(): void {
    if (open && !caller.isActive()) close("unauthorized");
  }

  socket.on("pong", () => (answered = true));
  socket.on("close", end);
  socket.on("error", end);

  return {
    caller,
    get isOpen() {
      return open;
    },
    get backlogBytes() {
      return socket.bufferedAmount;
    },
    send(frame, onFlushed) {
      checkAccess();
      if (open)
        socket.send(Buffer.isBuffer(frame) ? frame : JSON.stringify(frame), { binary: false }, onFlushed);
    },
    onFrame(schema, listener) {
      socket.on("message", (data, isBinary) => {
        if (!open) return;
        if (!caller.isActive()) return close("unauthorized", CLOSE_CODE.invalid_request);
        const frame = schema.safeParse(isBinary ? undefined : jsonOrNothing(data as Buffer));
        if (frame.success) listener(frame.data);
        else close("invalid_request");
      });
    },
    onEnd: (listener) => (open ? void endListeners.push(listener) : listener()),
    checkAccess,
    close,
  };
}

function jsonOrNothing(data: Buffer): unknown {
  try {
    return parseJson(data.toString());
  } catch {
    return undefined;
  }
}
