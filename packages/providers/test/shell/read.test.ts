import type { Json } from "@ccgram/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createShellProvider } from "../../src/shell/index.js";

const provider = createShellProvider({
  stateDirectory: "/unused",
  shell: { promptMode: "wrap", marker: "ccgram" },
});
const prompt = (exitCode: number, count: number) => `⌜~/app\n$ ⌘${exitCode}·bxyz${count}⌘ `;

test("only an interactive shell matches", () => {
  const matches = (line: string) => provider.matches(line.split(" "));
  const shells = ["-zsh", "/bin/bash -il", "bash --rcfile my.rc", "fish -C ls", "zsh-5.9 -o vi", "ksh93"];
  const others = [
    "bash run.sh",
    "bash -c ls",
    "sh -lc ls",
    "bash -s",
    "fish --command=ls",
    "zsh -- a",
    "ssh",
    "",
  ];
  expect([...shells, ...others].filter(matches)).toEqual(shells);
});

test("wherever the looks fall, each command is reported once", () => {
  const run = fc.record({
    command: fc.constantFrom("ls", "make test"),
    output: fc.constantFrom("", "ok", "a\n\n  b", "> quoted", "an old ⌘0·bxyz0⌘ in a log"),
    exitCode: fc.constantFrom(0, 1, 255),
  });
  fc.assert(
    fc.property(fc.array(run), fc.array(fc.nat()), (runs, looks) => {
      const first = prompt(0, 1);
      const rest = runs
        .map((each, index) => `${each.command}\n${each.output}${prompt(each.exitCode, index + 2)}`)
        .join("");
      const ends = [0, ...looks.map((look) => look % (rest.length + 1)), rest.length, rest.length].sort(
        (a, b) => a - b,
      );
      let state: Json = null;
      const reported = ends.flatMap((end) => {
        const reading = provider.shell.read(first + rest.slice(0, end), state);
        state = reading.state;
        return reading.finished;
      });
      expect(reported).toEqual(runs);
      expect(provider.shell.read(first + rest, null)).toMatchObject({ finished: [], atPrompt: true });
    }),
    { seed: 1 },
  );
});

test("a line that was caught half typed is reported whole", () => {
  const { state } = provider.shell.read(`${prompt(0, 1)}git ch\ncheckout  cherry`, null);
  const { finished } = provider.shell.read(`${prompt(0, 1)}git checkout main\nok\n${prompt(0, 2)}`, state);
  expect(finished).toEqual([{ command: "git checkout main", output: "ok", exitCode: 0 }]);
});
