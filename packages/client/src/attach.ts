import { CLOSE_CODE, type AttachFrame } from "@ccgram/protocol";
import { ApiError } from "./errors.js";
import type { Transport } from "./transport.js";

export interface AttachListener {
  /** Before the first output, and whenever the pane's size changes. */
  onSize(size: { rows: number; cols: number }): void;
  /** The first output draws the whole screen. */
  onData(data: string): void;
  /** Null when the terminal itself ended. After `unreachable`, attach again. Not called after `close()`. */
  onClose(error: ApiError | null): void;
}

export interface AttachedTerminal {
  /** Keys are never sent again after a lost connection, since the screen may have changed. */
  write(data: string): void;
  close(): void;
}

/** At most 16,384 whole characters, which fit in a frame even if every one is escaped. */
const FRAME_OF_INPUT = /.{1,16384}/gsu;

export async function attachTerminal(
  transport: Transport,
  sessionId: string,
  pane: string,
  listener: AttachListener,
): Promise<AttachedTerminal> {
  const socket = await transport.socket("attach", { id: sessionId, query: { pane } });
  return new Promise((resolve, reject) => {
    let state: "opening" | "open" | "closed" = "opening";
    let refusal: ApiError | undefined;
    const terminal: AttachedTerminal = {
      write(text) {
        if (state !== "open") return;
        for (const [data] of text.matchAll(FRAME_OF_INPUT))
          socket.send(JSON.stringify({ type: "input", data }));
      },
      close() {
        state = "closed";
        socket.close();
      },
    };
    // A close always follows.
    socket.addEventListener("error", () => {});
    socket.addEventListener("message", (event) => {
      if (state === "closed") return;
      const frame = JSON.parse(String(event.data)) as AttachFrame;
      if (frame.type === "output") listener.onData(frame.data);
      else if (frame.type === "error") refusal = new ApiError(frame.data.code, frame.data.message);
      else if (frame.type === "size") {
        state = "open";
        listener.onSize(frame.data);
        resolve(terminal);
      }
    });
    socket.addEventListener("close", ({ code, reason }) => {
      const error =
        refusal ??
        (reason === "unauthorized"
          ? new ApiError("unauthorized", "This device is no longer signed in.")
          : new ApiError("unreachable", "The connection to the terminal was lost."));
      const was = state;
      state = "closed";
      if (was === "opening") reject(error);
      if (was === "open") listener.onClose(code === CLOSE_CODE.terminal_closed ? null : error);
    });
  });
}
