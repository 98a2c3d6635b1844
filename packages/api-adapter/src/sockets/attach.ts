import { AttachInput, ProtocolError, type AttachFrame } from "@ccgram/protocol";
import type { Logger, Viewer, ViewerListener } from "@ccgram/session-core/ports";
import { refusalOf } from "../http/router.js";
import type { Peer } from "./peer.js";

/** A viewer cannot be paused and its bytes cannot be skipped. A client this far behind attaches again. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
/** Far above typing or pasting. It bounds what can wait for the terminal's input lock. */
const MAX_INPUT_PER_SECOND = 1024 * 1024;

/** Joins one client to a pane's viewer. */
export async function serveAttach(
  peer: Peer,
  attach: (listener: ViewerListener) => Promise<Viewer>,
  logger: Logger,
): Promise<void> {
  let viewer: Viewer | undefined;
  let early = "";
  let size = "";
  let input = { second: 0, length: 0 };
  const send = (frame: AttachFrame): void => peer.send(frame);

  function show(data: string): void {
    if (!peer.isOpen) return;
    if (peer.backlogBytes + early.length > MAX_BACKLOG_BYTES) return peer.close("resync_required");
    if (!viewer) return void (early += data);
    const { rows, cols } = viewer;
    if (size !== `${rows} ${cols}`) send({ type: "size", data: { rows, cols } });
    size = `${rows} ${cols}`;
    if (data) send({ type: "output", data });
  }

  function fail(error: unknown): void {
    const refusal = refusalOf(error, logger);
    send({ type: "error", data: refusal.toJSON() });
    peer.close(refusal.code === "invalid_request" ? "invalid_request" : "backend_unavailable");
  }

  peer.onFrame(AttachInput, ({ data }) => {
    const second = Math.floor(performance.now() / 1000);
    input = { second, length: data.length + (input.second === second ? input.length : 0) };
    try {
      if (!viewer) throw new ProtocolError("invalid_request", "Wait for the `size` frame before typing.");
      if (input.length > MAX_INPUT_PER_SECOND) {
        throw new ProtocolError("invalid_request", "A terminal takes at most 1 MiB of input a second.");
      }
      viewer.write(data);
    } catch (error) {
      fail(error);
    }
  });

  try {
    const opened = await attach({ onData: show, onClose: () => peer.close("terminal_closed") });
    viewer = opened;
    peer.onEnd(() => opened.close());
    const first = early;
    early = "";
    show(first);
  } catch (error) {
    fail(error);
  }
}
