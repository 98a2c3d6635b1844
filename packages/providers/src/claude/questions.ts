import type { Dialog, DialogEvidence } from "@ccgram/session-core/ports";
import { makeDialog } from "../shared/dialog.js";
import { answerOptions, readMenu, type Menu } from "../shared/menu.js";
import { squash, unwrap } from "../shared/rows.js";
import { candidatesOf } from "./approvals.js";
import { paragraphAbove } from "./layout.js";

const SUBMIT_LABEL = "Submit answers";

const HEADING = /^\s*(Ask(?= · | {2})|←?\s*[☐☒✔])/;

interface QuestionPage {
  menu: Menu;
  /** One for each question of several in a row. */
  tabs: { title: string; isAnswered: boolean }[];
  isReview: boolean;
}

export function readQuestionPage(frame: readonly string[], width: number): QuestionPage | null {
  const top = frame.findIndex((row) => row !== "");
  const menu = readMenu(frame, { below: "description", width });
  const hasTextRow = menu?.items.at(-1)?.label.startsWith("Type something");
  if (!menu || !(HEADING.test(frame[top] ?? "") || hasTextRow)) return null;
  const titles = (frame[top] ?? "")
    .replace(/^\s*(Ask|←)|→$/g, "")
    .trim()
    .split(/ {2,}/);
  const tabs = titles.at(-1)?.endsWith("Submit") ? titles.slice(0, -1) : [];
  return {
    menu,
    tabs: tabs.map((tab) => ({ title: tab.replace(/[☐☒✔]/g, "").trim(), isAnswered: /[☒✔]/.test(tab) })),
    isReview: menu.items[0]?.label === SUBMIT_LABEL,
  };
}

/** `currentTab` is the highlighted title, where the backend has colour. */
export function readQuestion(
  frame: string[],
  page: QuestionPage,
  currentTab: string,
  evidence: DialogEvidence,
): Dialog {
  const { menu, tabs } = page;
  const rows = frame.slice(0, menu.end);
  if (page.isReview) {
    return makeDialog(rows, {
      kind: "question",
      question: "Submit these answers?",
      options: answerOptions(menu.items),
    });
  }

  const shown = unwrap(paragraphAbove(frame, menu).rows);
  // The last row takes free text, whatever has been typed there.
  const items = menu.items.slice(0, -1);
  const wording = items.map(({ label, description }) => squash(label + (description ?? "")));
  const fields: Partial<Dialog> = { question: shown, options: answerOptions(items) };
  let index = tabs.findIndex((tab) => tab.title === currentTab.replace(/[☐☒✔]/g, "").trim());

  // The call has the exact words, where the screen cannot tell a wrapped label from its description.
  for (const { tool, input } of candidatesOf(evidence)) {
    const asked = input.questions?.find(
      ({ question, options }) =>
        squash(question).endsWith(squash(shown)) &&
        options.length === items.length &&
        options.every(({ label }, at) => wording[at]?.startsWith(squash(label))),
    );
    if (!asked) continue;
    const exact = items.map((item, at) => ({ ...item, description: null, ...asked.options[at] }));
    const options = answerOptions(exact.map((item) => ({ ...item, description: item.description ?? null })));
    Object.assign(fields, { tool, question: asked.question, options });
    if (index < 0) index = input.questions?.indexOf(asked) ?? -1;
    break;
  }
  if (index < 0) index = tabs.findIndex((tab) => !tab.isAnswered);

  return makeDialog(rows, {
    ...fields,
    kind: "question",
    identity: squash(shown) + wording.join("|"),
    multiSelect: items.some((item) => item.checked !== null),
    freeText: true,
    step: tabs.length > 1 ? { index: Math.max(0, index) + 1, count: tabs.length } : null,
  });
}
