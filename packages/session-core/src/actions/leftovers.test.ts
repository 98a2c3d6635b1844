import { expect, test } from "vitest";
import { isLeftover } from "./leftovers.js";

const PROMPT = "Rename the module\nand then run the tests, all of them, twice\nplease";

test("a folded paste may have grown by an escape for each mention", () => {
  const text = "@name ".repeat(100).trim();
  expect(isLeftover(`[Pasted Text: ${text.length + 100} chars]`, text)).toBe(true);
  expect(isLeftover(`[Pasted Text: ${text.length + 200} chars]`, text)).toBe(false);
});

test.each([
  ["all of it, wrapped", "Rename the module\nand then run the tests,\n  all of them, twice\nplease", true],
  ["its first paste", "Rename the module", true],
  ["the end that a small box shows", "and then run the tests, all of them, twice\nplease", true],
  ["it, folded by lines", "[paste #1 +3 lines]", true],
  ["it, folded by length", `[Pasted Content ${PROMPT.length} chars]`, true],
  ["another paste", "[Pasted Content 5000 chars]", false],
  ["words that a person added", `${PROMPT} and commit`, false],
  ["a person's draft that starts alike", "Rename the", false],
  ["a word of it", "please", false],
  ["nothing", "", false],
])("an input box that holds %s", (_, draft, expected) => {
  expect(isLeftover(draft, PROMPT)).toBe(expected);
  expect(isLeftover(draft, undefined)).toBe(false);
});
