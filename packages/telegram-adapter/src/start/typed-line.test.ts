import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTypedLine } from "./typed-line.js";

test.each([
  [
    "codex myproj @fix/ci fix the tests",
    { agent: "codex", project: "myproj", branch: "fix/ci", instruction: "fix the tests" },
  ],
  ["Claude:YOLO ~/a", { agent: "claude", mode: "yolo", project: "~/a", instruction: "" }],
  ["cc “~/My Projects/x” go", { project: "~/My Projects/x", instruction: "go" }],
  ["cc @new go on", { project: null, branch: "new", instructionWithProject: "go on" }],
  ["pi app read @notes.md", { branch: null, instruction: "read @notes.md" }],
  ["claude", { mode: null, project: null, instructionWithProject: "" }],
])("%s", (text, parts) => {
  expect(parseTypedLine(text)).toMatchObject(parts);
});

test.each(["Claude, look at this", "claude: look", "/claude x", "claude's fault", ""])(
  "%j is no typed start",
  (text) => {
    expect(parseTypedLine(text)).toBeNull();
  },
);

test("the instruction arrives as it was written, whatever it holds", () => {
  const instructions = fc
    .array(fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("\n", "  ", '"', "@", ":")))
    .map((parts) => parts.join("").trim());
  fc.assert(
    fc.property(instructions, fc.constantFrom(" ", "\n", " \t "), (instruction, gap) => {
      const line = parseTypedLine(["claude", "app", "@topic", instruction].join(gap));
      expect(line).toMatchObject({ project: "app", branch: "topic", instruction });
    }),
    { seed: 1, numRuns: 300 },
  );
});
