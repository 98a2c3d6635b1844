import { NotWrittenError, type TerminalInput } from "./multiplexer.js";

const ESC = "\x1b";
const CHARACTERS: Record<string, string> = {
  Enter: "\r",
  Escape: ESC,
  Tab: "\t",
  Space: " ",
  BSpace: "\x7f",
};
const CURSOR_KEYS: Record<string, string> = {
  Up: "A",
  Down: "B",
  Right: "C",
  Left: "D",
  Home: "H",
  End: "F",
};
const FIRST_FUNCTION_KEYS: Record<string, string> = { F1: "P", F2: "Q", F3: "R", F4: "S" };
// prettier-ignore
const NUMBERED_KEYS: Record<string, number> = {
  DC: 3, PPage: 5, NPage: 6, F5: 15, F6: 17, F7: 18, F8: 19, F9: 20, F10: 21, F11: 23, F12: 24,
};
const NAMED_KEYS = Object.keys({ ...CHARACTERS, ...CURSOR_KEYS, ...FIRST_FUNCTION_KEYS, ...NUMBERED_KEYS });

export interface Key {
  /** A letter, a digit or a name such as `Enter`. */
  base: string;
  control: boolean;
  meta: boolean;
  shift: boolean;
}

/** What the program in a terminal has asked for. */
export interface TerminalModes {
  applicationCursor?: boolean;
  bracketedPaste?: boolean;
}

/** Takes a `ccgram/1` key name apart. Anything else is refused, since terminals would type it as text. */
export function parseKey(name: string): Key {
  const [, prefixes = "", base = ""] = /^((?:[CMS]-){0,3})(.*)$/.exec(name) ?? [];
  if (!/^[A-Za-z0-9]$/.test(base) && !NAMED_KEYS.includes(base)) {
    throw new NotWrittenError(`"${name}" is not the name of a key.`);
  }
  return {
    base,
    control: prefixes.includes("C"),
    meta: prefixes.includes("M"),
    shift: prefixes.includes("S"),
  };
}

/** What an xterm sends for a key. Chords that it has no code for, such as `S-Enter`, use the `CSI u` form. */
export function keyBytes(name: string, modes: TerminalModes = {}): string {
  const { base, control, meta, shift } = parseKey(name);
  const chord = 1 + Number(shift) + 2 * Number(meta) + 4 * Number(control);

  const number = NUMBERED_KEYS[base];
  if (number) return chord > 1 ? `${ESC}[${number};${chord}~` : `${ESC}[${number}~`;
  const final = CURSOR_KEYS[base] ?? FIRST_FUNCTION_KEYS[base];
  if (final && chord > 1) return `${ESC}[1;${chord}${final}`;
  if (final) return `${ESC}${base in CURSOR_KEYS && !modes.applicationCursor ? "[" : "O"}${final}`;

  const character = CHARACTERS[base] ?? base;
  const prefix = meta ? ESC : "";
  if (/[a-z]/i.test(character)) {
    if (control) return prefix + String.fromCharCode(character.charCodeAt(0) & 0x1f);
    return prefix + (shift ? character.toUpperCase() : character);
  }
  if (!control && !shift) return prefix + character;
  if (base === "Tab" && !control) return `${prefix}${ESC}[Z`;
  if (base === "Space" && !shift) return `${prefix}\0`;
  return `${ESC}[${character.charCodeAt(0)};${chord}u`;
}

/** What a terminal sends to its program for this input. */
export function inputBytes(input: TerminalInput, modes: TerminalModes): string {
  if (input.type === "key") return keyBytes(input.key, modes);
  if (input.type === "text" || input.text === "") return input.text;
  const text = input.text.replaceAll("\n", "\r");
  return modes.bracketedPaste ? `${ESC}[200~${text}${ESC}[201~` : text;
}
