import { setTimeout as sleep } from "node:timers/promises";
import type { Pane } from "../scratch/tmux.js";
import { waitFor } from "../scratch/wait.js";

/** Gemini takes an Enter that follows a paste within about 60 ms for part of the paste. */
const ENTER_GAP_MS = 300;
/** An agent may show a placeholder for a paste, so after this long any change of the screen counts. */
const RECOGNISE_MS = 5000;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/** Sends a prompt as the person at the terminal would: paste, see it appear, press Enter. */
export async function submit(pane: Pane, prompt: string): Promise<void> {
  const before = await pane.screen();
  const ending = lettersOf(prompt).slice(-20);
  const pastedAtMs = performance.now();
  await pane.paste(prompt);
  await waitFor(
    `the paste to show in pane ${pane.id}`,
    async () => {
      const screen = await pane.screen();
      return (
        screen !== before &&
        (lettersOf(screen).includes(ending) || performance.now() - pastedAtMs > RECOGNISE_MS)
      );
    },
    { explain: () => pane.screen() },
  );
  await sleep(ENTER_GAP_MS);
  await pane.keys("Enter");
}
