import { expect, test } from "vitest";
import { geminiInput } from "../../src/gemini/input.js";
import { scriptedKeyboard, viewOf } from "../keyboard.js";

test("a prompt is not done until its turn shows, even seconds late, so that the next one is held", async () => {
  const TURN_SHOWS_AFTER_MS = 2000;
  let view = viewOf();
  let entered = false;
  const keyboard = scriptedKeyboard(() => view, {
    onWait(timeoutMs) {
      if (entered && timeoutMs >= TURN_SHOWS_AFTER_MS) view = { ...view, state: "working" };
    },
    async paste(draft) {
      view = { ...view, draft };
    },
    async press() {
      entered = true;
      view = { ...view, draft: "" };
    },
  });
  const input = geminiInput(() => false);
  expect(await input.submit({ text: "hello", literal: false }, keyboard)).toEqual({ type: "done" });
  expect(input.hold(view, [])).toBe("working");
});

test.each([
  { state: "idle", keys: ["Enter", "Escape"] },
  { state: "working", keys: ["Enter"] },
] as const)("shell mode that stays on while Gemini is $state gets $keys", async ({ state, keys }) => {
  let view = viewOf();
  const pressed: string[] = [];
  const keyboard = scriptedKeyboard(() => view, {
    async type() {
      view = { ...view, draft: "!" };
    },
    async paste(text) {
      view = { ...view, draft: `!${text}` };
    },
    async press(key) {
      pressed.push(key);
      view = { ...view, state, draft: key === "Enter" ? "!" : "" };
    },
  });
  const outcome = await geminiInput(() => false).submit({ text: "!make", literal: false }, keyboard);
  expect([outcome, pressed]).toEqual([{ type: "done" }, keys]);
});
