import { parseJson } from "../ports/index.js";

/** Where the object that ends the text begins, or -1. Read from the end, since what comes before it is broken. */
function lastObjectStart(text: string): number {
  let depth = 0;
  let isInString = false;
  for (let at = text.length - 1; at > 0; at--) {
    const character = text[at];
    if (character === '"') {
      let backslashes = 0;
      while (text[at - 1 - backslashes] === "\\") backslashes++;
      if (backslashes % 2 === 0) isInString = !isInString;
    } else if (!isInString && character === "}") depth++;
    else if (!isInString && character === "{" && --depth === 0) return at;
  }
  return -1;
}

/**
 * The record on a line, or undefined. A kill or a full disk can cut a record short, and the agent then writes
 * the next one onto the same line.
 */
export function parseLine(line: string): unknown {
  // Trimming takes a byte order mark too.
  const text = line.trim();
  const whole = parseJson(text);
  if (whole !== undefined) return whole;
  const start = lastObjectStart(text);
  return start < 0 ? undefined : parseJson(text.slice(start));
}
