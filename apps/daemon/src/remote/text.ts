/** An agent's text must not drive the reader's terminal. Colours go whole; any other sequence loses its escape. */
export const printable = (text: string): string => text.replace(/\x1b\[[\d;]*m|[^\P{Cc}\n\t]/gu, "");

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

/** JSON leaves the second range of control characters as it is, and some terminals obey it. */
export const jsonLine = (value: unknown): string =>
  JSON.stringify(value).replace(
    /\p{Cc}/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
