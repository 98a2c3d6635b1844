/** An agent's text must not drive the reader's terminal. Colours go whole; any other sequence loses its escape. */
export const printable = (text: string): string => text.replace(/\x1b\[[\d;]*m|[^\P{Cc}\n\t]/gu, "");

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();
