/** An agent's text must not drive the reader's terminal. Colours go whole; any other sequence loses its escape. */
export const printable = (text: string): string => text.replace(/\x1b\[[\d;]*m|[^\P{Cc}\n\t]/gu, "");

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

/** JSON leaves the second range of control characters as it is, and some terminals obey it. */
export const printableJson = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);

export const jsonLine = (value: unknown): string => printableJson(JSON.stringify(value));
