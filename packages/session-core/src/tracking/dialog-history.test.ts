import { afterEach, expect, test, vi } from "vitest";
import { dialogOf, UNRECOGNISED } from "../ports/index.js";
import { DialogHistory } from "./dialog-history.js";

afterEach(() => void vi.useRealTimers());

const showing = (identity: string, toolCallId: string, draft: string | null = null) => ({
  ...UNRECOGNISED,
  draft,
  dialog: dialogOf({
    identity,
    text: identity,
    question: identity,
    tool: { toolCallId, name: "Ask", input: {} },
  }),
});

test("a dialog that looks like the one just answered waits for a call of its own", () => {
  const history = new DialogHistory();
  const callOf = (identity: string, call: string) =>
    history.see(showing(identity, call), null).dialog?.tool?.toolCallId;
  expect(callOf("colour", "t1")).toBe("t1");
  history.noteAnswered(showing("colour", "t1").dialog);
  expect(callOf("the call's second question", "t1")).toBe("t1");
  expect(callOf("colour", "t1")).toBeNull();
  expect(callOf("colour", "t2")).toBe("t2");
});

test.each([
  ["text", showing("size", "t1", ""), 1],
  ["call", showing("colour", "t2", ""), 1],
  ["hook", showing("colour", "t1", ""), 2],
  ["input box", showing("colour", "t1"), 1],
])("a dialog's age starts again when its %s changes", (_, changed, hookAtMs) => {
  vi.useFakeTimers();
  const history = new DialogHistory();
  history.see(showing("colour", "t1", ""), 1);
  vi.advanceTimersByTime(900);
  history.see(showing("colour", "t1", ""), 1);
  expect(history.shownForMs).toBe(900);
  history.see(changed, hookAtMs);
  expect(history.shownForMs).toBe(0);
});
