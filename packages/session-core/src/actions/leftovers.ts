import { ProtocolError } from "@ccgram/protocol";
import { erase, type Keyboard } from "../ports/index.js";

/** A shorter stretch of a prompt could as well be something that a person typed. */
const TELLING_CHARACTERS = 40;
/** A screen does not show the spaces at the end. */
const UNSEEN_CHARACTERS = 4;
const ERASE_MS = 2000;
/** How agents fold a long paste, such as `[Pasted Content 1200 chars]` or `[paste #1 +12 lines]`. */
const FOLDED_PASTE = /^\[paste[^\]]*?(\d+) (char|line)s\]$/i;

/** Input boxes wrap and indent, and providers add a space or an escape. */
const squash = (text: string): string => text.replace(/[\s\\\p{Cf}]/gu, "");

/** Whether an input box holds nothing but a prompt of ours that never got its Enter, or a part of it. */
export function isLeftover(draft: string | null, unentered: string | null | undefined): boolean {
  if (!draft || !unentered) return false;
  const lines = unentered.trimEnd().split("\n");
  const [, size, unit] = FOLDED_PASTE.exec(draft.trim()) ?? [];
  if (size && unit === "line") return Math.abs(Number(size) - lines.length) <= 2;
  if (size) {
    const added = Number(size) - unentered.trimEnd().length;
    // A provider may have escaped each mention.
    return added >= -2 && added <= 2 + (unentered.match(/@/g)?.length ?? 0);
  }
  const shown = squash(draft);
  if (shown.length >= TELLING_CHARACTERS) return squash(unentered).includes(shown);
  let start = "";
  return lines.some((line) => start.length <= shown.length && (start += squash(line)) === shown);
}

export async function eraseLeftover(keyboard: Keyboard, shown: string | null): Promise<void> {
  // A box can show less than it holds, so this may take several rounds.
  for (let draft = shown; draft;) {
    const before: string = draft;
    await erase(keyboard, before.length + UNSEEN_CHARACTERS);
    const view = await keyboard.until((next) => next.draft !== before, ERASE_MS);
    if (!view)
      throw new ProtocolError("session_busy", "An interrupted prompt is still in the agent's input box.");
    draft = view.draft;
  }
}
