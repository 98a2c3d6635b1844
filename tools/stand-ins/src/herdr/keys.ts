import type { TerminalInput } from "@ccgram/session-core/ports";
import { Refusal } from "./model.js";

// prettier-ignore
const MODIFIERS: Record<string, string> = {
  ctrl: "C-", control: "C-", shift: "S-", alt: "M-", option: "M-", meta: "M-", cmd: "", command: "", super: "", hyper: "",
};
// prettier-ignore
const KEYS: Record<string, string> = {
  enter: "Enter", return: "Enter", esc: "Escape", escape: "Escape", tab: "Tab", space: "Space", backspace: "BSpace",
  bs: "BSpace", up: "Up", down: "Down", left: "Left", right: "Right", minus: "-", comma: ",", period: ".", slash: "/",
  backslash: "\\", quote: "'", double_quote: '"', semicolon: ";", colon: ":", percent: "%", ampersand: "&",
  backtick: "`", plus: "+",
};

/** Reads Herdr's key grammar. `C-c` is the only tmux spelling in it. */
export function readKey(name: string): TerminalInput {
  if (name === "C-c") return { type: "key", key: name };
  const words = name.split("+");
  const last = words.pop() ?? "";
  const base =
    last.length === 1
      ? last
      : /^f([1-9]|1[0-2])$/i.test(last)
        ? last.toUpperCase()
        : KEYS[last.toLowerCase()];
  const modifiers = words.map((word) => MODIFIERS[word.toLowerCase()]);
  if (!base || modifiers.includes(undefined)) throw new Refusal("invalid_key", `unsupported key ${name}`);
  return /^[A-Za-z0-9]/.test(base)
    ? { type: "key", key: modifiers.join("") + base }
    : { type: "text", text: base };
}
