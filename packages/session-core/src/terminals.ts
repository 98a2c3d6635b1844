import { ProtocolError, type Terminal } from "@ccgram/protocol";
import { sha256 } from "./digest.js";
import { asProtocolError } from "./failures.js";
import type { Multiplexer, Viewer, ViewerListener } from "./ports/index.js";
import type { Tracker } from "./tracking/tracker.js";

export async function captureTerminal(
  tracker: Tracker,
  paneId: string,
  multiplexer: Multiplexer,
): Promise<Terminal> {
  try {
    const {
      text: ansi,
      rows,
      cols,
      cursor,
      showsCursor,
    } = await multiplexer.capture(tracker.pane(paneId).ref, { ansi: true });
    return { pane: paneId, rows, cols, ansi, hash: sha256(ansi), ...(showsCursor && cursor && { cursor }) };
  } catch (error) {
    throw asProtocolError(error);
  }
}

export async function attachViewer(
  tracker: Tracker,
  paneId: string,
  listener: ViewerListener,
  multiplexer: Multiplexer,
): Promise<Viewer> {
  if (!multiplexer.attach)
    throw new ProtocolError("unsupported_action", `A viewer cannot attach to ${multiplexer.name}.`);
  const viewer = await multiplexer.attach(tracker.pane(paneId).ref, listener).catch((error: unknown) => {
    throw asProtocolError(error);
  });
  let open = true;
  const close = (): void => {
    open = false;
    viewer.close();
  };
  return {
    get rows() {
      return viewer.rows;
    },
    get cols() {
      return viewer.cols;
    },
    // A key must not land between an action's paste and its Enter.
    write: (data) => void tracker.input.run(() => open && viewer.write(data)).catch(close),
    close,
  };
}
