import type { MultiplexerEvent } from "@ccgram/session-core/ports";
import type { Client } from "./link.js";
import { windowKey } from "./server.js";

const STRUCTURE_CHANGES = /^(sessions-changed|session-renamed|(unlinked-)?window-(add|close|renamed))$/;

// tmux expands this once a second and reports only a change. It holds what tmux has in memory: asking it
// for every pane's foreground and folder would cost system calls for each idle window, every second.
const WINDOW_STATE =
  "#{window_id}\t#{window_activity}\t#{P:#{pane_pid}#{pane_active}#{pane_dead} }\t#{P:#{pane_title} }";
const ALL_WINDOWS = `#{S:#{W:${WINDOW_STATE}\t\t}}`;
const FOREGROUNDS = "#{P:#{pane_current_command} #{pane_current_path} }";

interface WindowState {
  activitySeconds: number;
  panes: string;
  titles: string;
}

interface Cues {
  follow(client: Client): Promise<void>;
  notice(name: string, rest: string): void;
  reset(): void;
}

/** Turns tmux's notifications into cues, for every session of the server. */
export function createCues(emit: (event: MultiplexerEvent) => void): Cues {
  let client: Client | undefined;
  let windows = new Map<string, WindowState>();
  const foregrounds = new Map<string, string>();
  const unsettled = new Set<string>();
  let settling: NodeJS.Timeout | undefined;
  let announcing: NodeJS.Immediate | undefined;

  function changed(): void {
    announcing ??= setImmediate(() => {
      announcing = undefined;
      emit({ type: "changed" });
    });
  }

  function stirred(window: string): void {
    if (!client) return;
    emit({ type: "activity", target: windowKey(client.server, window) });
    client.run(["display-message", "-p", "-t", window, FOREGROUNDS]).then(
      ([now = ""]) => {
        if (foregrounds.get(window) !== now) changed();
        if (windows.has(window)) foregrounds.set(window, now);
      },
      // A lost connection is a cue of its own.
      () => {},
    );
  }

  function compare(value: string): void {
    const before = windows;
    windows = new Map();
    for (const [, id = "", seconds, panes = "", titles = ""] of value.matchAll(
      /(@\d+)\t(\d+)\t(.*?)\t(.*?)\t\t/gs,
    )) {
      if (id !== client?.parkingWindow) windows.set(id, { activitySeconds: Number(seconds), panes, titles });
    }
    for (const [id, now] of windows) {
      const old = before.get(id);
      if (old?.panes !== now.panes) changed();
      if (old?.activitySeconds === now.activitySeconds && old.titles === now.titles) continue;
      stirred(id);
      unsettled.add(id);
    }
    for (const id of foregrounds.keys()) if (!windows.has(id)) foregrounds.delete(id);

    // Activity is counted in whole seconds, so more output within this one will never be reported.
    settling ??= setTimeout(
      () => {
        settling = undefined;
        for (const id of unsettled) if (windows.has(id)) stirred(id);
        unsettled.clear();
      },
      1005 - (Date.now() % 1000),
    );
  }

  return {
    async follow(next) {
      client = next;
      // Tied to a window: one tied to the session crashes a server before 3.7 if it is due while the client leaves.
      await next.run(["refresh-client", "-B", `ccgram:${next.parkingWindow}:${ALL_WINDOWS}`]);
    },
    notice(name, rest) {
      if (name === "subscription-changed") compare(rest);
      else if (STRUCTURE_CHANGES.test(name)) changed();
    },
    reset() {
      clearTimeout(settling);
      clearImmediate(announcing);
      client = settling = announcing = undefined;
      for (const known of [windows, foregrounds, unsettled]) known.clear();
    },
  };
}
