const PACKED = /^eval "\$\(printf %b '([^']*)'\)"$/;

/**
 * A command as one line. Typed as they are, later lines would be read by the program that the first one
 * starts, and a tab would complete.
 */
export function asOneLine(command: string): string {
  if (!/[\n\t]/.test(command)) return command;
  const escaped = command.replace(/[\n\t'\\!]/g, (character) =>
    character === "\n" ? "\\n" : `\\0${character.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return `eval "$(printf %b '${escaped}')"`;
}

export function fromOneLine(line: string): string {
  const unescape = (_: string, octal?: string): string =>
    octal ? String.fromCharCode(parseInt(octal, 8)) : "\n";
  return PACKED.exec(line)?.[1]?.replace(/\\(?:n|0([0-7]{3}))/g, unescape) ?? line;
}
