import { setTimeout as sleep } from "node:timers/promises";
import type { Pane } from "../scratch/tmux.js";
import { waitFor } from "../scratch/wait.js";

/** Gemini takes an Enter that follows a paste within about 60 ms for part of the paste. */
const ENTER_GAP_MS = 300;

/** Sends a prompt as the person at the terminal would: paste, see it appear, press Enter. */
export async function submit(pane: Pane, prompt: string): Promise<void> {
  const before = await pane.screen();
  await pane.paste(prompt);
  await waitFor(`the paste to show in pane ${pane.id}`, async () => (await pane.screen()) !== before);
  await sleep(ENTER_GAP_MS);
  await pane.keys("Enter");
}
