import { stripVTControlCharacters } from "node:util";

/** An agent's text must not drive the reader's terminal. */
export const printable = (text: string): string =>
  stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();
