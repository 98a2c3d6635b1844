import { expect, test } from "vitest";
import { submitPrompt } from "../../src/claude/prompts.js";
import { scriptedKeyboard, viewOf } from "../keyboard.js";

test.each([
  [true, "done"],
  [false, "unconfirmed"],
])("on a screen that never changes, a prompt whose record is there (%s) is %s", async (isRecorded, type) => {
  const keyboard = scriptedKeyboard(viewOf, { isRecorded: () => isRecorded });
  expect(await submitPrompt({ text: "Go on.", literal: false }, keyboard)).toMatchObject({ type });
});
