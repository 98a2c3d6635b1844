import { expect, test } from "vitest";
import { withoutCredentials } from "../failure.js";
import { createLogger } from "./logger.js";

const SECRET = "s".repeat(35);
const TEXT = `a\u001b]0;x\u0007\u009b2J\u007f 12345:${SECRET} http://me:hunter2@proxy z`;

test.each([
  ["a file", false],
  ["a terminal", true],
])("a line for %s holds no control character and no credential", (_, isTTY) => {
  let written = "";
  const output = { isTTY, hasColors: () => false, write: (text: string) => (written += text) };
  const logger = createLogger("debug", withoutCredentials, output as unknown as NodeJS.WriteStream);
  logger.warn({ title: TEXT, err: new Error(TEXT) }, TEXT);
  expect(written).toMatch(/^[\P{Cc}\n]+$/u);
  expect(written).toContain("[secret] http://proxy z");
  expect(written).not.toMatch(new RegExp(`${SECRET}|hunter2`));
});
