import { ProtocolError, type Session } from "@ccgram/protocol";
import type { TerminalRenderer } from "@ccgram/terminal-image";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { defineButton, type Keyboard } from "../buttons/kinds.js";
import { rowsOf } from "../cards.js";
import type { OutgoingFile } from "../outbox/writer.js";

const KEYS = Object.entries({
  "␣ Space": "Space",
  "↑": "Up",
  "⇥ Tab": "Tab",
  "←": "Left",
  "↓": "Down",
  "→": "Right",
  "⎋ Esc": "Escape",
  "^C": "C-c",
  "⏎ Enter": "Enter",
});
const FONT_SIZES = { still: 20, live: 16 };
/** Telegram shrinks a larger photo, so a screen with more cells than this gets a smaller font and is drawn sooner. */
const CELLS_AT_FULL_SIZE = 4400;
const SMALLEST_FONT_SIZE = 10;

function fontSizeFor(kind: keyof typeof FONT_SIZES, cells: number): number {
  const fitting = Math.floor(FONT_SIZES.still * Math.sqrt(CELLS_AT_FULL_SIZE / cells));
  return Math.min(FONT_SIZES[kind], Math.max(SMALLEST_FONT_SIZE, fitting));
}

/** What a picture showed. A key is pressed only while it still holds. */
const Seen = z.object({ pane: z.string(), bindingVersion: z.int(), requestId: z.string().nullable() });
type Seen = z.infer<typeof Seen>;

export const pressKey = defineButton("screen.key", z.object({ key: z.string(), seen: Seen }), {
  urgent: true,
});
export const refresh = defineButton("screen.refresh", z.string(), { urgent: true });
export const goLive = defineButton("screen.live", z.string(), { urgent: true });
export const stopLive = defineButton("screen.stop", z.string(), { urgent: true });
export const photograph = defineButton("screen.shoot", z.string());

export function seenIn({ bindingVersion, openRequests }: Session, pane: string): Seen {
  return { pane, bindingVersion, requestId: openRequests.find((each) => each.pane === pane)?.id ?? null };
}

interface Picture {
  /** Equal for pictures that would look and act the same. */
  digest: string;
  buttons: Keyboard;
  draw(): Promise<OutgoingFile>;
}

export interface Camera {
  look(session: Session, pane: string, kind: "still" | "live"): Promise<Picture>;
  close(): Promise<void>;
}

export function createCamera(bot: Bot, captionOf: (session: Session, pane: string) => string): Camera {
  let renderer: Promise<TerminalRenderer> | undefined;

  return {
    async look(session, pane, kind) {
      const { ansi, cols, rows, hash, cursor } = await bot.sessions.terminal(session.id, pane);
      const seen = seenIn(session, pane);
      const keys = KEYS.map(([label, key]) => pressKey(label, { key, seen }));
      const controls =
        kind === "live" ? [stopLive("⏹ Stop", pane)] : [goLive("📺 Live", pane), refresh("🔄 Refresh", pane)];
      return {
        digest: JSON.stringify([hash, cols, rows, cursor, seen]),
        buttons: [...rowsOf(keys, 3), controls],
        async draw() {
          // The painter stays warm from one live frame to the next.
          const idleMs = Math.min(60, Math.max(15, bot.settings.liveViewIntervalSeconds * 3)) * 1000;
          renderer ??= import("@ccgram/terminal-image").then((it) => it.createTerminalRenderer({ idleMs }));
          const bytes = await (
            await renderer
          )
            .render({ text: ansi, cols, rows, cursor }, { fontSize: fontSizeFor(kind, cols * rows) })
            .catch((error: Error) => {
              throw new ProtocolError("unsupported_action", error.message);
            });
          const caption = `${kind === "live" ? "📺 Live " : ""}${captionOf(session, pane)}`.trim();
          return { as: "photo", name: "screen.png", bytes, caption };
        },
      };
    },
    close: async () => (await renderer)?.close(),
  };
}
