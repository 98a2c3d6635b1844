import type { Environment, Viewer, ViewerListener } from "@ccgram/session-core/ports";
import { whileWritable, type PaneAddress } from "./input.js";
import { newName, ownOptions, removal, VIEW_PREFIX } from "./own-sessions.js";

/** With these, a viewer has no way to reach tmux itself. */
const VIEW_OPTIONS = {
  status: "off",
  prefix: "None",
  prefix2: "None",
  "key-table": "none",
  mouse: "off",
};

const SIZE_CHECK_MS = 250;

/** Shows the pane's window in a session of its own, through a client that counts for nothing in its size. */
export async function openViewer(
  address: PaneAddress,
  socket: string,
  env: Environment,
  listener: ViewerListener,
): Promise<Viewer> {
  const { spawn } = await import("node-pty");
  const { client, window, pane } = address;
  const hiddenByZoom = "#{&&:#{window_zoomed_flag},#{==:#{pane_active},0}}";
  const facts = `#{window_id} ${hiddenByZoom} #{window_height} #{window_width}`;
  const [answer = ""] = await client.run(["display-message", "-p", "-t", pane, facts]);
  const [owner, hidden, height, width] = answer.split(" ");
  if (owner !== window) throw new Error("The pane is gone.");
  if (hidden === "1") throw new Error("Another pane of this window is zoomed.");
  const size = { rows: Number(height), cols: Number(width) };

  const name = newName(VIEW_PREFIX);
  const view = `=${name}:`;
  const removeView = (): void => void client.run(removal(name)).catch(() => {});
  try {
    await client.run(
      ["new-session", "-d", "-E", "-s", name, "-x", `${size.cols}`, "-y", `${size.rows}`, "cat", "-"],
      ...ownOptions(name),
      ...Object.entries(VIEW_OPTIONS).map((option) => ["set-option", "-t", view, ...option]),
      ["link-window", "-k", "-s", window, "-t", `${view}^`],
    );
  } catch (error) {
    removeView();
    throw error;
  }

  // `active-pane` gives this client a pane of its own choice, whichever one has the focus at the desk.
  const ownFocus = "#{m:*active-pane*,#{client_flags}}";
  const commands = [
    ["attach-session", "-E", "-f", "ignore-size,active-pane", "-t", view],
    ["if-shell", "-F", ownFocus, `select-pane -Z -t ${view}.${pane}`, "detach-client"],
  ].flatMap((command) => [...command, ";"]);
  const { TMUX: _outer, TMUX_PANE: _outerPane, ...outside } = env;
  const terminal = spawn("tmux", ["-u", "-N", "-T", "RGB", "-S", socket, ...commands.slice(0, -1)], {
    ...size,
    name: "xterm-256color",
    env: outside,
  });

  // The desk decides the window's size. A change makes tmux redraw, so output is the cue to ask.
  let sizeCheck: NodeJS.Timeout | undefined;
  async function followSize(): Promise<void> {
    sizeCheck = undefined;
    const [now = ""] = await client.run([
      "display-message",
      "-p",
      "-t",
      window,
      "#{window_height} #{window_width}",
    ]);
    const [rows, cols] = now.split(" ").map(Number);
    if (open && rows && cols && (rows !== terminal.rows || cols !== terminal.cols))
      terminal.resize(cols, rows);
  }

  let open = true;
  function close(): void {
    if (!open) return;
    open = false;
    clearTimeout(sizeCheck);
    terminal.kill();
    removeView();
    listener.onClose();
  }
  terminal.onData((data) => {
    if (!open) return;
    sizeCheck ??= setTimeout(() => void followSize().catch(close), SIZE_CHECK_MS);
    listener.onData(data);
  });
  terminal.onExit(close);
  // Until the client has drawn, it has neither a raw terminal nor its pane.
  const drawn = new Promise((resolve) => terminal.onData(resolve));

  return {
    get rows() {
      return terminal.rows;
    },
    get cols() {
      return terminal.cols;
    },
    close,
    write(data) {
      // Once its pane has gone, the client would type into a sibling.
      drawn.then(() => whileWritable(address, [])).then(() => open && terminal.write(data), close);
    },
  };
}
