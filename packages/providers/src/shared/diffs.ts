import type { Diff } from "@ccgram/protocol";
import { structuredPatch } from "diff";

interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: string[];
}

/** From a unified diff of one file, with or without the lines that name it. */
export function diffOfPatch(patch: string): Diff {
  const text = patch.slice(Math.max(0, patch.search(/^@@/m))).replace(/\n+$/, "");
  return { text, added: text.match(/^\+/gm)?.length ?? 0, removed: text.match(/^-/gm)?.length ?? 0 };
}

export function diffOfHunks(hunks: readonly Hunk[]): Diff {
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines.filter((line) => !line.startsWith("\\")),
  ]);
  return diffOfPatch(lines.join("\n"));
}

/** Comparing costs the square of the changed lines. Past this many, the whole text counts as replaced. */
const MAX_COMPARED_EDITS = 400;

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function diffOfTexts(before: string, after: string): Diff {
  const [old, next] = [linesOf(before), linesOf(after)];
  const ended = (lines: string[]): string => `${lines.join("\n")}\n`;
  const patch =
    old.length > 0 && next.length > 0
      ? structuredPatch("", "", ended(old), ended(next), "", "", {
          context: 3,
          maxEditLength: MAX_COMPARED_EDITS,
        })
      : undefined;
  return diffOfHunks(
    patch?.hunks ?? [
      {
        oldStart: Math.min(1, old.length),
        oldLines: old.length,
        newStart: Math.min(1, next.length),
        newLines: next.length,
        lines: [...old.map((line) => `-${line}`), ...next.map((line) => `+${line}`)],
      },
    ],
  );
}

/** Several replacements in one file, each as `[before, after]`. Undefined if there is none. */
export function diffOfEdits(edits: readonly (readonly [string, string])[]): Diff | undefined {
  if (edits.length === 0) return undefined;
  return diffOfPatch(edits.map(([before, after]) => diffOfTexts(before, after).text).join("\n"));
}
