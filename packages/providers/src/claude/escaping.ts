/** What Claude takes as a command even after spaces: `/word`, and a few bare words that quit it. */
const COMMAND = /^(\/[^\s/]*(\s|$)|(exit|quit|:w?q!?)\s*$)/;

/** Keeps plain text plain with a backslash. An invisible mark will not do, since Claude removes those. */
export function escapeCommand(text: string): string {
  const bare = text.replace(/^[\s\p{Cf}]+/u, "");
  if (COMMAND.test(bare)) return `\\${bare}`;
  return bare.startsWith("!") ? ` ${bare}` : text;
}

export function unescapeCommand(text: string): string {
  return text.startsWith("\\") && COMMAND.test(text.slice(1)) ? text.slice(1) : text;
}
