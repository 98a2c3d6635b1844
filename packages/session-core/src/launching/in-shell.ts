import { shellWord, type Keyboard } from "../ports/index.js";
import type { Tracker } from "../tracking/tracker.js";

/** Starts an agent in the shell that an earlier one left behind. */
export async function typeLaunch(
  tracker: Tracker,
  keyboard: Keyboard,
  {
    provider,
    yolo,
    directory,
    command,
  }: { provider: string; yolo: boolean; directory: string; command: string },
): Promise<void> {
  // A half-typed line would otherwise run with ours. The shell keeps it for Ctrl-Y.
  await keyboard.press("C-u");
  await keyboard.paste(
    directory === tracker.row.memory.cwd ? command : `cd ${shellWord(directory)} && ${command}`,
  );
  await keyboard.press("Enter");
  await tracker.update(({ memory }) => {
    memory.launching = { provider, yolo, atMs: Date.now() };
  });
}
