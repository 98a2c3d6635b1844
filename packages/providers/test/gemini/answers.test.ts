import { dialogOf } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { answerDialog } from "../../src/gemini/answers.js";
import { scriptedKeyboard, viewOf } from "../keyboard.js";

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
  const view = () => viewOf({ state: null, ...(open && { dialog: dialog(), draft: null }) });
  const keyboard = scriptedKeyboard(view, {
    // The footer follows the cursor only when someone waits for it.
    onWait: () => void (inField = row === 2),
    paste: async (text) => void sent.push((typed = text)),
    async press(key = "") {
      sent.push(key);
      if (key === "Down") row = 3 - row;
      else open = false;
    },
  });
  expect(await answerDialog(dialog(), { type: "text", text: "Purple" }, keyboard)).toEqual({ type: "done" });
  expect(sent).toEqual(["Down", "Purple", "Enter"]);
});
