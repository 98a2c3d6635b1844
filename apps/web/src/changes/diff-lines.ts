export interface DiffLine {
  kind: "added" | "removed" | "context" | "hunk";
  text: string;
  /** In the new file; in the old one for a removed line. Null where the diff does not say. */
  number: number | null;
}

/** Reads a unified diff of one file, with or without the lines that name it. Agents often leave out the numbers. */
export function diffLines(diff: string): DiffLine[] {
  const firstHunk = diff.search(/(?<=^|\n)@@/);
  if (diff === "" || (firstHunk < 0 && diff.startsWith("diff --git "))) return [];
  const lines: DiffLine[] = [];
  let [before, after] = [NaN, NaN];
  for (const line of diff.slice(Math.max(0, firstHunk)).replace(/\n$/, "").split(/\r?\n/)) {
    const text = line.slice(1);
    if (line.startsWith("@@")) {
      const numbers = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
      [before, after] = [Number(numbers?.[1]), Number(numbers?.[2])];
      lines.push({ kind: "hunk", text: line, number: null });
    } else if (line.startsWith("+")) lines.push({ kind: "added", text, number: after++ || null });
    else if (line.startsWith("-")) lines.push({ kind: "removed", text, number: before++ || null });
    else if (!line.startsWith("\\")) {
      before++;
      lines.push({ kind: "context", text: line.startsWith(" ") ? text : line, number: after++ || null });
    }
  }
  return lines;
}
