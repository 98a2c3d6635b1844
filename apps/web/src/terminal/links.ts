import type { AttachedTerminal, AttachListener } from "@ccgram/client";
import { MAX_KEYS, type ActionIntent, type Session } from "@ccgram/protocol";
import { act, messageOf } from "../frame/actions.js";
import { type Services } from "../frame/context.js";
import { keyNameOf } from "./keys.js";

/** A connection to one pane. */
type Link = AttachedTerminal;

interface Screen {
  resize(cols: number, rows: number): void;
  write(data: string): void;
  /** Null while the link works. */
  report(problem: string | null): void;
}

type OpenLink = (services: Services, session: () => Session, pane: string, screen: Screen) => Link;

const REATTACH_MS = 2000;
/** A device may act 120 times a minute, so what is typed faster goes in batches. */
const BATCH_MS = 150;
const CLOSED = "This terminal has closed.";

/** A byte stream in both directions. */
export const attached: OpenLink = ({ client }, session, pane, screen) => {
  let terminal: AttachedTerminal | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let closed = false;

  function lost(error: unknown): void {
    terminal = undefined;
    if (closed) return;
    screen.report(error ? messageOf(error) : CLOSED);
    if (error) timer = setTimeout(connect, REATTACH_MS);
  }

  function connect(): void {
    const listener: AttachListener = {
      onSize: ({ cols, rows }) => {
        if (!closed) screen.resize(cols, rows);
      },
      onData: (data) => {
        if (!closed) screen.write(data);
      },
      onClose: lost,
    };
    client.attach(session().id, pane, listener).then((opened) => {
      if (closed) return opened.close();
      terminal = opened;
      screen.report(null);
    }, lost);
  }

  connect();
  return {
    write: (data) => terminal?.write(data),
    close() {
      closed = true;
      clearTimeout(timer);
      terminal?.close();
    },
  };
};

/** Pictures of the screen one way and actions the other, for a backend that cannot attach. */
export const framed: OpenLink = ({ client, live, notify }, session, pane, screen) => {
  const queue: ActionIntent[] = [];
  let isSending = false;
  const stop = live.watchTerminal({
    sessionId: session().id,
    pane,
    intervalMs: 500,
    onFrame({ cols, rows, ansi }) {
      const lines = ansi.replace(/\r?\n$/, "").split(/\r?\n/);
      screen.resize(cols || 80, Math.max(rows, lines.length));
      screen.write(`\x1b[?25l\x1b[0m\x1b[H\x1b[2J${lines.join("\r\n")}`);
      screen.report(null);
    },
    onEnd: () => screen.report(CLOSED),
  });

  async function drain(): Promise<void> {
    isSending = true;
    try {
      for (let next; (next = queue.shift());) {
        await act(client, session(), next);
        await new Promise((resolve) => setTimeout(resolve, BATCH_MS));
      }
    } catch (error) {
      // An Enter must not follow text that never arrived.
      queue.length = 0;
      notify(error);
    }
    isSending = false;
  }

  return {
    write(data) {
      const key = keyNameOf(data);
      const last = queue.at(-1);
      if (key && last?.kind === "terminal.key" && last.data.keys.length < MAX_KEYS) last.data.keys.push(key);
      else if (key) queue.push({ kind: "terminal.key", data: { pane, keys: [key] } });
      else if (last?.kind === "terminal.paste" && last.data.raw && !data.includes("\r"))
        last.data.text += data;
      // Several lines are a paste, which must not run line by line.
      else
        queue.push({
          kind: "terminal.paste",
          data: { pane, text: data.replaceAll("\r", "\n"), raw: !data.includes("\r") },
        });
      if (!isSending) void drain();
    },
    close: stop,
  };
};
