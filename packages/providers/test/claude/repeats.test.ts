import type { PromptKeyboard, View } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { submitPrompt } from "../../src/claude/prompts.js";

test.each([
  [true, "done"],
  [false, "unconfirmed"],
])("on a screen that never changes, a prompt whose record is there (%s) is %s", async (isRecorded, type) => {
  const screen = { text: "", rows: 40, cols: 100, cursor: null };
  const view: View = {
    state: "idle",
    detail: null,
    dialog: null,
    draft: "",
    facts: {},
    screen,
    dialogForMs: 0,
  };
  const keyboard: PromptKeyboard = {
    processes: [],
    conversation: null,
    first: view,
    look: async () => view,
    until: async (passes) => (passes(view) ? view : null),
    paste: async () => {},
    type: async () => {},
    press: async () => {},
    handOver() {},
    isRecorded: () => isRecorded,
  };
  expect(await submitPrompt({ text: "Go on.", literal: false }, keyboard)).toMatchObject({ type });
});
