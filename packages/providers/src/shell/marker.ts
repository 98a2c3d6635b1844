import type { ProviderSettings } from "../shared/settings.js";

export type PromptStyle = ProviderSettings["shell"];

/** Opens a wrapped prompt, so that neither a theme's upper rows nor a last output line are mistaken. */
export const PROMPT_START = "⌜";

/** `⌘1·bxyz7⌘`: the last command ended with 1, and this is the seventh prompt of the shell tagged `bxyz`. */
export interface Marker {
  exitCode: number;
  tag: string;
  count: number;
  isWrapped: boolean;
  start: number;
  end: number;
}

/** Characters that a prompt or a pattern would expand have no place in the marker. */
export function safeStyle({ promptMode, marker }: PromptStyle): PromptStyle {
  return { promptMode, marker: marker.replace(/[\x00-\x2c./:-?[-^`{-\x7f]/g, "_") };
}

export function findMarkers(text: string, { marker }: PromptStyle): Marker[] {
  const pattern = new RegExp(`(⌘|${marker}:)(\\d{1,3})·([a-z]{4})(\\d{1,9})[⌘❯]`, "g");
  return Array.from(text.matchAll(pattern), (match) => ({
    exitCode: Number(match[2]),
    tag: match[3] ?? "",
    count: Number(match[4]),
    isWrapped: match[1] === "⌘",
    start: match.index,
    end: match.index + match[0].length,
  }));
}

export function promptId({ tag, count }: Pick<Marker, "tag" | "count">): string {
  return `${tag}${count}`;
}

/** What stands after a prompt on its row, without the right-hand prompt of zsh or fish. */
export function typedAfter(rest: string): string {
  const row = rest.trimEnd();
  const gap = row.lastIndexOf(" ".repeat(8));
  return (gap === -1 ? row : row.slice(0, gap)).trim();
}
