import type { Telegram } from "../access/telegram.js";
import { createKeptStore, type Store } from "./store.js";

export type Theme = "system" | "light" | "dark";

/** Our colours, and the names that Telegram gives them. */
const TELEGRAM_COLOURS = {
  "--page": "bg_color",
  "--sunken": "secondary_bg_color",
  "--text": "text_color",
  "--muted": "hint_color",
  "--link": "link_color",
  "--accent": "button_color",
  "--on-accent": "button_text_color",
};

function isDark(hex: string): boolean {
  const channel = (start: number): number => parseInt(hex.slice(start, start + 2), 16);
  return 0.299 * channel(1) + 0.587 * channel(3) + 0.114 * channel(5) < 128;
}

export function createTheme(telegram: Telegram | null): Store<Theme> {
  const choice = createKeptStore<Theme>("theme", "system");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  function apply(): void {
    const colours = telegram?.colours.get() ?? {};
    for (const [ours, theirs] of Object.entries(TELEGRAM_COLOURS))
      root.style.setProperty(ours, colours[theirs] ?? null);
    const chosen = choice.get() === "system" ? system.matches : choice.get() === "dark";
    root.dataset.theme = (colours.bg_color ? isDark(colours.bg_color) : chosen) ? "dark" : "light";
    document
      .querySelector('meta[name="theme-color"]')
      ?.setAttribute("content", getComputedStyle(document.body).backgroundColor);
  }

  choice.subscribe(apply);
  telegram?.colours.subscribe(apply);
  system.addEventListener("change", apply);
  apply();
  return choice;
}
