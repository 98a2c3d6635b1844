import type { PromptKeyboard, View } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { geminiInput } from "../../src/gemini/input.js";

test("a prompt is not done until its turn shows, even seconds late, so that the next one is held", async () => {
  const TURN_SHOWS_AFTER_MS = 2000;
  const screen = { text: "", rows: 40, cols: 100, cursor: null };
  let view: View = {
    state: "idle",
    detail: null,
    dialog: null,
    draft: "",
    facts: {},
    screen,
    dialogForMs: 0,
  };
  let entered = false;
  const keyboard: PromptKeyboard = {
    processes: [],
    conversation: null,
    first: view,
    look: async () => view,
    async until(passes, timeoutMs) {
      if (!passes(view) && entered && timeoutMs >= TURN_SHOWS_AFTER_MS) view = { ...view, state: "working" };
      return passes(view) ? view : null;
    },
    async paste(draft) {
      view = { ...view, draft };
    },
    handOver() {},
    isRecorded: () => false,
    type: async () => {},
    async press() {
      entered = true;
      view = { ...view, draft: "" };
    },
  };
  const input = geminiInput(() => false);
  expect(await input.submit({ text: "hello", literal: false }, keyboard)).toEqual({ type: "done" });
  expect(input.hold(view, [])).toBe("working");
});
