import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";

const THEME = {
  background: "#0e0f12",
  foreground: "#dfe1e6",
  cursor: "#dfe1e6",
  selectionBackground: "#4f5bd588",
  black: "#2a2c33",
  red: "#f47174",
  green: "#6bcf8e",
  yellow: "#e9c46a",
  blue: "#7aa2f7",
  magenta: "#c79bf2",
  cyan: "#63cdd8",
};

/** The pane's real terminal answers these. A second answer from a viewer would be typed as text. */
const QUERIES = [
  { final: "c" },
  { prefix: ">", final: "c" },
  { final: "n" },
  { prefix: "?", final: "n" },
  { prefix: ">", final: "q" },
  { intermediates: "$", final: "p" },
  { prefix: "?", intermediates: "$", final: "p" },
];
const COLOUR_QUERIES = [4, 10, 11, 12];

export function openEmulator(element: HTMLElement): Terminal {
  const terminal = new Terminal({
    theme: THEME,
    scrollback: 0,
    fontFamily: getComputedStyle(element).fontFamily,
  });
  for (const query of QUERIES) terminal.parser.registerCsiHandler(query, () => true);
  for (const code of COLOUR_QUERIES) terminal.parser.registerOscHandler(code, () => true);
  // The wheel moves the view. Left to xterm.js, it would press the arrow keys.
  element.addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });
  // Tab belongs to the program, so this is the way out for someone without a pointer.
  terminal.attachCustomKeyEventHandler(({ key, shiftKey }) => {
    if (key !== "Escape" || !shiftKey) return true;
    element.closest("main")?.querySelector<HTMLElement>(".keys button")?.focus();
    return false;
  });
  terminal.open(element);
  return terminal;
}
