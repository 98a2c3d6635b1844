import type { CaptureOptions, Screen } from "@ccgram/session-core/ports";
import type { PaneAddress } from "./input.js";

/** In whichever window the pane is by now: a move during a look must not spoil the look. */
export async function captureScreen(address: PaneAddress, options: CaptureOptions): Promise<Screen> {
  const { client, pane } = address;
  // `-N` keeps the blanks at a row's end, which carry its background colour.
  const style = options.ansi ? ["-e", "-N"] : [];
  const history = options.scrollbackLines ? ["-J", "-S", `-${Math.floor(options.scrollbackLines)}`] : [];
  const [facts = "", text = ""] = await client.run(
    [
      "display-message",
      "-p",
      "-t",
      pane,
      "#{pane_height} #{pane_width} #{cursor_x} #{cursor_y} #{cursor_flag}",
    ],
    ["capture-pane", "-p", "-t", pane, ...style, ...history],
  );
  const [rows, cols, x, y, flag] = facts.split(" ");
  return {
    text,
    rows: Number(rows),
    cols: Number(cols),
    cursor: { x: Number(x), y: Number(y) },
    showsCursor: flag === "1",
  };
}
