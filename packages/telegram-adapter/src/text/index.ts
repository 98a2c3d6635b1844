import type { Formatted } from "./formatted.js";

export {
  bold,
  code,
  concat,
  formatted,
  isBlank,
  italic,
  join,
  lines,
  link,
  pre,
  quote,
} from "./formatted.js";
export type { Formatted, Text } from "./formatted.js";
export { clip, fits, MAX_CAPTION, MAX_TEXT, oneLine, split } from "./split.js";

/** Renders an agent's Markdown. The parser loads on first use. */
export async function markdown(source: string): Promise<Formatted> {
  const { renderMarkdown } = await import("./markdown.js");
  return renderMarkdown(source);
}
