import { stripVTControlCharacters } from "node:util";
import type { Json } from "@ccgram/protocol";
import type { Multiplexer, ShellReading, ShellSupport } from "../ports/index.js";
import type { PaneObserver } from "./pane.js";

const SCROLLBACK_LINES = 2000;

/**
 * Reads a shell's commands from its pane. Only a prompt that carries the marker is followed, so the output of a
 * user's other terminals is never stored. Null for one that does not.
 */
export async function readShell(
  pane: PaneObserver,
  shell: ShellSupport,
  state: Json,
  multiplexer: Multiplexer,
): Promise<ShellReading | null> {
  if (state === null && !shell.read(stripVTControlCharacters(pane.screen.text), null).marked) return null;
  const { text } = await multiplexer.capture(pane.ref, { scrollbackLines: SCROLLBACK_LINES });
  return shell.read(text, state);
}
