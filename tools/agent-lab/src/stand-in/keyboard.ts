import type { Conversation } from "./conversation.js";
import { CHOICES } from "./screen.js";

const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
const KEY = /^(?:\x1b\[[\d;]*[A-Za-z~]|\x1bO.|.)/su;
const REFUSE = CHOICES.indexOf("no");

/** Returns a function that takes terminal input as Claude Code would. */
export function createKeyboard(conversation: Conversation, onEnter: () => void): (input: string) => void {
  const { view } = conversation;
  let unread = "";
  let setAside = "";
  /** Claude wraps these when the prompt is submitted, unless they were edited. */
  let largePastes: string[] = [];

  function paste(raw: string): void {
    const text = raw.replace(/\r\n?/g, "\n").replaceAll("\t", "    ");
    const isLarge = text.length > 800 || text.split("\n").length >= 4;
    if (isLarge) largePastes.push(text);
    view.draft += text;
  }

  function enter(): void {
    onEnter();
    const { draft, dialog } = view;
    view.draft = draft.endsWith("\\") ? `${draft.slice(0, -1)}\n` : "";
    if (view.draft) return;
    const wrap = (text: string): string => `\n\n<pasted_content id="1">\n${text}\n</pasted_content id="1">\n`;
    const prompt = largePastes.reduce((text, pasted) => text.replace(pasted, wrap), draft);
    largePastes = [];
    if (draft.trim()) conversation.submit(prompt.trimEnd());
    else if (dialog) conversation.choose(dialog.selected);
  }

  function press(key: string): void {
    const { dialog, draft } = view;
    const arrow = /^\x1b[[O]([AB])$/.exec(key)?.[1];
    if (key === "\r") enter();
    else if (key === "\x1b" || (key === "\x03" && !draft)) {
      if (dialog) conversation.choose(REFUSE);
      else conversation.interrupt();
    } else if (dialog && arrow)
      dialog.selected = Math.min(Math.max(dialog.selected + (arrow === "A" ? -1 : 1), 0), REFUSE);
    else if (dialog && !draft && /^\d$/.test(key)) conversation.choose(Number(key) - 1);
    else if (key === "\x1b[Z") view.mode++;
    else if (key === "\x7f") view.draft = draft.replace(/.$/su, "");
    else if (key === "\x03") view.draft = "";
    // Ctrl-U and Ctrl-S set the draft aside; Ctrl-Y, or Ctrl-S again, brings it back.
    else if (draft && (key === "\x15" || key === "\x13")) [setAside, view.draft] = [draft, ""];
    else if (key === "\x19" || key === "\x13") view.draft += setAside;
    else if (key === "\n" || key >= " ") view.draft += key;
  }

  return (input) => {
    unread += input;
    while (unread) {
      if (unread.startsWith(PASTE_START)) {
        const end = unread.indexOf(PASTE_END);
        if (end < 0) return;
        paste(unread.slice(PASTE_START.length, end));
        unread = unread.slice(end + PASTE_END.length);
      } else if (unread.length > 1 && PASTE_START.startsWith(unread)) return;
      else {
        const key = KEY.exec(unread)?.[0] ?? unread;
        unread = unread.slice(key.length);
        press(key);
      }
    }
  };
}
