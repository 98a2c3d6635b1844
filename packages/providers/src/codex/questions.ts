import type { Dialog, DialogEvidence } from "@ccgram/session-core/ports";
import * as z from "zod";
import { dialogIdentity, makeDialog } from "../shared/dialog.js";
import { listOf } from "../shared/entries.js";
import { answerOptions, type Menu } from "../shared/menu.js";
import { indentOf, unwrap } from "../shared/rows.js";
import { ASYNC_QUESTION_TOOL } from "./tools.js";

const HEADING = /^ {2}Question (\d+)\/(\d+)/;
const QUEUE_HEADING = "• Queued follow-up inputs";

/** The question that Codex waits for. */
export function readBlockingQuestion(rows: readonly string[], menu: Menu | null): Dialog | null {
  const top = rows.findLastIndex((row) => HEADING.test(row));
  const [, index, count] = HEADING.exec(rows[top] ?? "") ?? [];
  if (!menu || top < 0 || menu.start < top || !/enter to submit/.test(unwrap(rows.slice(menu.end))))
    return null;
  const question = unwrap(rows.slice(top + 1, menu.start));
  const hasOther = menu.items.at(-1)?.label === "None of the above";
  return makeDialog(rows.slice(top), {
    kind: "question",
    identity: dialogIdentity([`${index}/${count}`, question]),
    question,
    options: answerOptions(hasOther ? menu.items.slice(0, -1) : menu.items),
    freeText: hasOther,
    step: count === "1" ? null : { index: Number(index), count: Number(count) },
  });
}

/** A question that Codex does not wait for, after Shift+Left has opened it in place of the input box. */
export function readOpenedQuestion(rows: readonly string[], menu: Menu | null): Dialog | null {
  const top = rows.lastIndexOf(QUEUE_HEADING);
  if (!menu || top < 0 || menu.start < top || !/main prompt/.test(unwrap(rows.slice(menu.end)))) return null;
  const heading = rows.slice(rows.lastIndexOf("", menu.start - 2) + 1, menu.start);
  const [, index, count] = /^ +(\d+) of (\d+)$/.exec(heading[0] ?? "") ?? [];
  const question = unwrap(heading.slice(index ? 1 : 0));
  return makeDialog(rows.slice(top + 1), {
    kind: "question",
    identity: dialogIdentity(["opened", question]),
    question,
    // The last row is a text field.
    options: answerOptions(menu.items.slice(0, -1)),
    freeText: true,
    step: index ? { index: Number(index), count: Number(count) } : null,
  });
}

const Asked = z.object({
  questions: listOf(z.object({ title: z.string(), options: listOf(z.string()).catch([]) })),
});
type Question = z.infer<typeof Asked>["questions"][number];

/** Blocks of `? Question` and `  • Option` rows, for when the transcript is not known. */
function questionsOnScreen(rows: readonly string[]): Question[] {
  return rows.flatMap((row, top) => {
    if (!row.startsWith("? ")) return [];
    const end = rows.findIndex((next, index) => index > top && next !== "" && indentOf(next) < 2);
    const [title = "", ...options] = rows
      .slice(top, end)
      .join("\n")
      .slice(2)
      .split(/^ {2}• /m);
    return [
      {
        title: unwrap([title]),
        options: options.map((option) => unwrap([option.split("\n\n", 1)[0] ?? ""])),
      },
    ];
  });
}

/** The same question while it is only announced above the input box. */
export function readWaitingQuestion(rows: readonly string[], evidence: DialogEvidence): Dialog | null {
  const top = rows.lastIndexOf(QUEUE_HEADING);
  const waiting = Number(/^ {2}\? (\d+) questions?\b/m.exec(rows.slice(top + 1).join("\n"))?.[1] ?? 0);
  if (top < 0 || waiting === 0) return null;
  const told = evidence.recentTools.flatMap((call) =>
    call.name === ASYNC_QUESTION_TOOL ? (Asked.safeParse(call.input).data?.questions ?? []) : [],
  );
  const asked = questionsOnScreen(rows.slice(0, top + 1)).at(-waiting) ?? told.at(-waiting);
  if (!asked) return null;
  const items = asked.options.map((label, index) => ({
    id: String(index + 1),
    label,
    description: null,
    selected: false,
    checked: null,
  }));
  return makeDialog([asked.title, "", ...items.map(({ id, label }) => `${id}. ${label}`)], {
    kind: "question",
    identity: dialogIdentity(["waiting", asked.title]),
    question: asked.title,
    options: answerOptions(items),
    freeText: true,
    blocking: false,
  });
}
