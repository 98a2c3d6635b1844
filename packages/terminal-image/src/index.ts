import { fork, type ChildProcess } from "node:child_process";
import { fileURLToPath } from "node:url";

const MAX_COLUMNS = 1000;
const MAX_ROWS = 500;
const MAX_TEXT_LENGTH = 8 * 1024 * 1024;
const FRAME_TIMEOUT_MS = 30_000;

export interface TerminalScreen {
  /** Rows joined by LF, with SGR sequences for colours and styles. */
  text: string;
  /** Left out or 0: as large as the text. */
  cols?: number;
  rows?: number;
  cursor?: { x: number; y: number } | null;
}

export interface TerminalRenderer {
  /** A PNG. `fontSize` is in pixels, 20 by default; a screen wider or higher than 4,096 pixels gets a smaller one. */
  render(screen: TerminalScreen, options?: { fontSize?: number }): Promise<Uint8Array>;
  close(): Promise<void>;
}

type Painted = { png: Uint8Array } | { problem: string };

function paint(painter: ChildProcess, job: object): Promise<Painted> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => painter.kill("SIGKILL"), FRAME_TIMEOUT_MS);
    const settle = (result: Painted): void => {
      clearTimeout(timer);
      painter.off("message", settle).off("close", onClose).off("error", onError);
      resolve(result);
    };
    let complaint = "";
    painter.stderr?.removeAllListeners("data").on("data", (chunk: Buffer) => (complaint += chunk.toString()));
    const onError = (error: Error): void => settle({ problem: error.message });
    const onClose = (): void =>
      settle({ problem: /^\w*Error.*/m.exec(complaint)?.[0] ?? "its process ended." });
    painter.on("message", settle).on("close", onClose).on("error", onError).send(job);
  });
}

/**
 * Draws in a child process, because the canvas and its fonts take memory that only an exit gives back. The
 * process starts with the first picture and ends `idleMs` after the last: by default 15 s, three live frames.
 */
export function createTerminalRenderer({ idleMs = 15_000 }: { idleMs?: number } = {}): TerminalRenderer {
  let painter: ChildProcess | null = null;
  let idleTimer: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function start(): ChildProcess {
    return fork(fileURLToPath(new URL("./terminal-painter.js", import.meta.url)), {
      env: { DISABLE_SYSTEM_FONTS_LOAD: "1" },
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    }).on("error", () => {});
  }

  async function stop(): Promise<void> {
    clearTimeout(idleTimer);
    const child = painter;
    painter = null;
    if (child?.kill("SIGKILL")) await new Promise((resolve) => child.once("exit", resolve));
  }

  async function draw(
    { text, cols = 0, rows = 0, cursor = null }: TerminalScreen,
    fontSize: number,
  ): Promise<Uint8Array> {
    if (!(fontSize >= 6 && fontSize <= 72))
      throw new RangeError("The font size must be from 6 to 72 pixels.");
    const height = text.length > MAX_TEXT_LENGTH ? Infinity : rows || text.trimEnd().split("\n").length;
    if (cols > MAX_COLUMNS || height > MAX_ROWS) {
      throw new RangeError(`A picture holds at most ${MAX_COLUMNS} columns and ${MAX_ROWS} rows.`);
    }
    clearTimeout(idleTimer);
    if (!painter?.connected) painter = start();
    const result = await paint(painter, {
      text,
      cols: cols || MAX_COLUMNS,
      rows: height,
      fitsText: !cols,
      cursor,
      fontSize,
    });
    idleTimer = setTimeout(() => void stop(), idleMs);
    if ("png" in result) return result.png;
    await stop();
    throw new Error(`The screen could not be drawn: ${result.problem}`);
  }

  return {
    render(screen, { fontSize = 20 } = {}) {
      const picture = queue.then(() => draw(screen, fontSize));
      queue = picture.catch(() => {});
      return picture;
    },
    close: () => queue.then(stop),
  };
}
