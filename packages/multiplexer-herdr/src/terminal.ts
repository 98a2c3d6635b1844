import { stripVTControlCharacters } from "node:util";
import {
  keyBytes,
  parseKey,
  type CaptureOptions,
  type Screen,
  type TerminalInput,
} from "@ccgram/session-core/ports";
import * as z from "zod";
import type { Call } from "./socket.js";

const MAX_LINES = 1000;
const Size = z.object({ width: z.int(), height: z.int() });
const Layout = z.object({
  layout: z.object({ area: Size, panes: z.array(z.object({ pane_id: z.string(), rect: Size })) }),
});
const Read = z.object({ read: z.object({ text: z.string() }) });

export async function readScreen(call: Call, pane_id: string, options: CaptureOptions): Promise<Screen> {
  const sizing = call("pane.layout", { pane_id }, Layout).then(
    ({ layout }) => layout.panes.find((pane) => pane.pane_id === pane_id)?.rect ?? layout.area,
    () => ({ width: 0, height: 0 }),
  );
  // For a plain read of recent lines Herdr scrolls a full-screen agent under the user's hands, for seconds.
  const what = options.scrollbackLines
    ? {
        source: "recent_unwrapped",
        format: "ansi",
        lines: Math.min(MAX_LINES, options.scrollbackLines + (await sizing).height),
      }
    : { source: "visible", format: options.ansi ? "ansi" : "text" };
  const [size, { read }] = await Promise.all([sizing, call("pane.read", { pane_id, ...what }, Read)]);
  const text = (options.ansi ? read.text : stripVTControlCharacters(read.text)).replaceAll("\r\n", "\n");
  return { text: text.replace(/\n$/, ""), rows: size.height, cols: size.width, cursor: null };
}

/** The method and parameters that deliver this input. */
export function inputRequest(input: TerminalInput): { method: string; params: object } {
  // Only `send_input` adds paste markers.
  if (input.type === "paste") return { method: "pane.send_input", params: { text: input.text } };
  if (input.type === "text") return { method: "pane.send_text", params: { text: input.text } };

  const { base, control, meta, shift } = parseKey(input.key);
  // Herdr has no name for these, and before 0.8.2 it lost the Shift of Shift+Tab.
  if (/^(Home|End|PPage|NPage|DC)$/.test(base) || (shift && base === "Tab")) {
    return { method: "pane.send_text", params: { text: keyBytes(input.key) } };
  }
  const name = base === "BSpace" ? "backspace" : base.length > 1 || control ? base.toLowerCase() : base;
  const chord = [control && "ctrl", meta && "alt", shift && "shift", name].filter(Boolean).join("+");
  return { method: "pane.send_keys", params: { keys: [chord] } };
}
