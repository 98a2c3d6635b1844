import fc from "fast-check";
import { expect, test } from "vitest";
import { diffLines } from "../src/changes/diff-lines.js";

const brief = (diff: string) => diffLines(diff).map(({ kind, number, text }) => `${kind} ${number} ${text}`);

test("lines that look like a file's header are changes once a hunk has begun", () => {
  const diff =
    "diff --git a/q b/q\n--- a/q\n+++ b/q\n@@ -7,2 +9,2 @@\n--- old\r\n+++ new\r\n same\n\\ No newline\n";
  expect(brief(diff).slice(1)).toEqual(["removed 7 -- old", "added 9 ++ new", "context 10 same"]);
});

test("a diff without numbers invents none, and a plain rename has no lines", () => {
  expect(brief("@@\n-a\n+b")).toEqual(["hunk null @@", "removed null a", "added null b"]);
  expect(brief("diff --git a/x b/y\nrename from x\nrename to y\n")).toEqual([]);
});

test("every line carries its number in the file that holds it", () => {
  const change = fc.record({ sign: fc.constantFrom(" ", "+", "-"), text: fc.string() });
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const file = (without: string) =>
        changes.filter(({ sign }) => sign !== without).map(({ text }) => text);
      const lines = diffLines(
        ["@@ -1 +1 @@", ...changes.map(({ sign, text }) => sign + text)].join("\n"),
      ).slice(1);
      expect(lines).toHaveLength(changes.length);
      for (const { kind, number, text } of lines)
        expect(file(kind === "removed" ? "+" : "-")[number! - 1]).toBe(text);
    }),
    { seed: 8 },
  );
});
