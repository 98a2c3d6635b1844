/** Keys by the protocol's name for them, with what a terminal sends. */
export const KEYS = {
  Escape: { label: "esc", bytes: "\x1b" },
  Up: { label: "↑", bytes: "\x1b[A" },
  Down: { label: "↓", bytes: "\x1b[B" },
  Enter: { label: "enter", bytes: "\r" },
  Tab: { label: "tab", bytes: "\t" },
  "C-c": { label: "^C", bytes: "\x03" },
  "S-Tab": { label: "⇧tab", bytes: "\x1b[Z" },
  Left: { label: "←", bytes: "\x1b[D" },
  Right: { label: "→", bytes: "\x1b[C" },
  BSpace: { label: "⌫", bytes: "\x7f" },
  Space: { label: "space", bytes: " " },
  Home: { label: "home", bytes: "\x1b[H" },
  End: { label: "end", bytes: "\x1b[F" },
  PPage: { label: "pgup", bytes: "\x1b[5~" },
  NPage: { label: "pgdn", bytes: "\x1b[6~" },
  DC: { label: "del", bytes: "\x1b[3~" },
};

/** Undefined for text. */
export function keyNameOf(data: string): string | undefined {
  if (data === " ") return undefined;
  const named = Object.entries(KEYS).find(([, { bytes }]) => bytes === data)?.[0];
  return (
    named ?? (/^[\x01-\x1a]$/.test(data) ? `C-${String.fromCharCode(data.charCodeAt(0) + 96)}` : undefined)
  );
}

export const withControl = (data: string): string =>
  /^[a-z[\\\]]$/i.test(data) ? String.fromCharCode(data.charCodeAt(0) & 31) : data;
