import type { Dialog, DialogEvidence } from "@ccgram/session-core/ports";
import * as z from "zod";
import { dialogIdentity, makeDialog } from "../shared/dialog.js";
import { lenient, listOf } from "../shared/entries.js";
import { answerOptions, readMenu, type Menu, type MenuItem } from "../shared/menu.js";
import { letters, unwrap } from "../shared/rows.js";

export const REVIEW = "Review your answers:";
const SUBMIT_LABEL = "Submit";
const MULTI_SELECT = "(Select all that apply)";
const FIRST_ANSWER_ROW = /^(▲$|[● ] +\d+\. {1,2}\S|> )/;
const OWN_ROWS = /^(All of the above|Enter a custom value)$/;

const Asked = z.object({
  questions: listOf(
    z.object({
      question: z.string(),
      type: z.string().catch("choice"),
      options: listOf(z.object({ label: z.string(), description: lenient(z.string()) })).catch([]),
    }),
  ),
});

export function menuOf(frame: readonly string[]): Menu | null {
  return readMenu(frame, { below: "description" });
}

function itemsOf({ type, options }: z.infer<typeof Asked>["questions"][number]): MenuItem[] {
  const choices: typeof options =
    type === "yesno" ? [{ label: "Yes" }, { label: "No" }] : type === "text" ? [] : options;
  return choices.map(({ label, description = null }, index) => ({
    id: String(index + 1),
    label,
    description,
    selected: false,
    checked: null,
  }));
}

/** A page of `ask_user`. Its list scrolls, so the choices come from the call when the transcript has it. */
export function readQuestion(frame: readonly string[], evidence: DialogEvidence): Dialog | null {
  if (frame[0] !== "Answer Questions") return null;
  const hasTabs = frame[2]?.startsWith("←") ?? false;
  const body = frame.slice(hasTabs ? frame.indexOf("", 2) + 1 : 2);
  const shown = frame.filter((row) => !/^[▲▼]$/.test(row));
  if (body[0] === REVIEW) {
    const submit = { id: "1", label: SUBMIT_LABEL, description: null, kind: "allow_once" as const };
    return makeDialog(shown, { kind: "question", question: REVIEW, options: [submit] });
  }
  const end = body.findIndex((row, index) => body[index - 1] === "" && FIRST_ANSWER_ROW.test(row));
  if (end < 0) return null;
  const heading = body.slice(0, end);
  const question = unwrap(heading.filter((row) => row !== MULTI_SELECT));
  const fields = {
    kind: "question" as const,
    identity: dialogIdentity(heading),
    question,
    multiSelect: heading.includes(MULTI_SELECT),
    freeText: true,
  };

  for (const { toolCallId, name, input } of evidence.runningTools) {
    const { questions = [] } = (name === "ask_user" && Asked.safeParse(input).data) || {};
    const index = questions.findIndex((asked) => letters(asked.question) === letters(question));
    const asked = questions[index];
    if (!asked) continue;
    const step = questions.length > 1 ? { index: index + 1, count: questions.length } : null;
    return makeDialog(shown, {
      ...fields,
      options: answerOptions(itemsOf(asked)),
      step,
      tool: { toolCallId, name, input },
    });
  }
  const items = menuOf(body)?.items.filter(({ label }) => !OWN_ROWS.test(label)) ?? [];
  return makeDialog(shown, { ...fields, options: answerOptions(items) });
}
