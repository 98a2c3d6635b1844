import { dialogOf, UNRECOGNISED, type Keyboard, type View } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { answerDialog } from "../../src/gemini/answers.js";

test("an answer in the user's words waits in the text row until the field takes the keys", async () => {
  const sent: string[] = [];
  let [row, inField, typed, open] = [1, false, "", true];
  const dialog = () =>
    dialogOf({
      kind: "question",
      identity: "colour",
      question: "Which colour?",
      options: [{ id: "1", label: "Red", description: null }],
      freeText: true,
      text: `● ${row}. ${typed}\nEnter to ${inField ? "submit" : "select"}`,
    });
  const view = (): View => ({
    ...UNRECOGNISED,
    ...(open ? { dialog: dialog() } : { draft: "" }),
    screen: { text: "", rows: 40, cols: 100, cursor: null },
    dialogForMs: 0,
  });
  const keyboard: Keyboard = {
    processes: [],
    conversation: null,
    first: view(),
    look: async () => view(),
    async until(passes) {
      // The footer follows the cursor only when someone waits for it.
      if (!passes(view())) inField = row === 2;
      return passes(view()) ? view() : null;
    },
    paste: async (text) => void sent.push((typed = text)),
    type: async () => {},
    async press(key = "") {
      sent.push(key);
      if (key === "Down") row = 3 - row;
      else open = false;
    },
  };
  expect(await answerDialog(dialog(), { type: "text", text: "Purple" }, keyboard)).toEqual({ type: "done" });
  expect(sent).toEqual(["Down", "Purple", "Enter"]);
});
