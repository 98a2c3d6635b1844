import { commandOf } from "@ccgram/protocol";
import type {
  InputOutcome,
  Keyboard,
  ProcessInfo,
  Prompt,
  PromptKeyboard,
  View,
} from "@ccgram/session-core/ports";
import { CONFIRM_MS, refused } from "../shared/outcomes.js";
import { guardedText, pasteAndSubmit } from "../shared/submit.js";
import { escapeCommand } from "./escaping.js";
import { readLayout } from "./layout.js";
import { isInserting, pasteAsTyped } from "./long-paste.js";

/** Claude wraps a paste of over 800 characters or 3 lines in `<pasted_content>`. A tab becomes four spaces. */
const PIECE_CHARACTERS = 780;
const PIECE_NEWLINES = 2;
/** Each piece costs a look and a redraw. */
const MAX_PIECES = 30;

/** Splits text into pastes that Claude takes as typing. Null if that needs too many. */
export function pastePieces(text: string, paneRows: number): string[] | null {
  const maxNewlines = paneRows > 0 ? Math.min(PIECE_NEWLINES, Math.max(1, paneRows - 10)) : PIECE_NEWLINES;
  const pieces: string[] = [];
  let piece = "";
  let size = 0;
  let newlines = 0;
  for (const character of text) {
    const cost = character === "\t" ? 4 : character.length;
    if (size + cost > PIECE_CHARACTERS || (character === "\n" && newlines === maxNewlines)) {
      pieces.push(piece);
      [piece, size, newlines] = ["", 0, 0];
    }
    piece += character;
    size += cost;
    if (character === "\n") newlines++;
  }
  return pieces.length < MAX_PIECES ? [...pieces, piece] : null;
}

/** Claude has one stash, and a second draft would overwrite the first. */
function canStash(view: View): boolean {
  const { rows, box } = readLayout(view.screen);
  return !rows.slice(Math.max(0, (box?.top ?? 0) - 3)).some((row) => /(draft |› )stashed/i.test(row));
}

export const DRAFT_IN_THE_WAY = refused("A draft in Claude's input box is in the way.", true);

/** Puts the desk's draft in Claude's stash, from where it returns after the next prompt. Null if it stays. */
export async function stashDraft(view: View, keyboard: Keyboard): Promise<View | null> {
  if (!view.draft) return view;
  if (!canStash(view)) return null;
  await keyboard.press("C-s");
  return keyboard.until((next) => !next.draft, CONFIRM_MS);
}

/** `SessionStart` says idle before Claude reads its input, whereas the pid file says so only afterwards. */
const START_MS = 10_000;

/** `hasOwnState`: the state comes from the pid file, which is believed whatever the screen shows. */
export function holdPrompt(
  view: View,
  process: ProcessInfo | undefined,
  hasOwnState: boolean,
): "draft" | "starting" | null {
  if (view.draft !== null) return view.draft === "" || canStash(view) ? null : "draft";
  const isYoung = Date.now() - (process?.startedAtMs ?? 0) < START_MS;
  return view.state === null || (isYoung && !hasOwnState) ? "starting" : null;
}

function textToPaste(prompt: Prompt): string {
  const text = guardedText(prompt);
  const command = commandOf(prompt);
  if (command?.type === "bang") return text.replace(/^!\s+/, "!");
  // Only a new line closes the menu, whose Enter would run `/clear` for `/cl`.
  if (command) return text.trim() === `/${command.name}` ? `/${command.name}\n` : text;
  return escapeCommand(text);
}

export async function submitPrompt(prompt: Prompt, keyboard: PromptKeyboard): Promise<InputOutcome> {
  const before = await stashDraft(keyboard.first, keyboard);
  if (!before) return DRAFT_IN_THE_WAY;
  const text = textToPaste(prompt);
  // With no box to watch, an edit could not be checked.
  const pieces = pastePieces(text, before.screen.rows) ?? (before.draft === null ? [text] : null);
  const failure = pieces ? null : await pasteAsTyped(text, before, keyboard);
  if (failure) return failure;
  return pasteAndSubmit(keyboard, {
    pieces: pieces ?? [],
    before,
    isCommand: commandOf(prompt) !== null,
    // The stash returns to the box when a prompt is taken, so the box is never seen empty.
    isAlsoTaken: (view) => !canStash(before) && canStash(view),
  });
}

/** In vim's insert mode, Escape only leaves that mode. */
export function vimInterruptKey(view: View): string | null {
  return view.state === "working" && isInserting(view) ? "C-c" : null;
}
