import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RequestBody } from "@ccgram/protocol";
import type { Dialog, DialogEvidence } from "@ccgram/session-core/ports";
import { dialogIdentity, dialogText, makeDialog } from "../shared/dialog.js";
import { decisionOptions, readMenu, type Menu } from "../shared/menu.js";
import { dedent, squash, unwrap } from "../shared/rows.js";
import { commandBehind } from "../shared/shown-command.js";
import { paragraphAbove } from "./layout.js";
import { proposedDiff, ToolInput } from "./tools.js";

interface Candidate {
  tool: NonNullable<Dialog["tool"]>;
  input: ToolInput;
}

/** The calls that a dialog may be about, likeliest first. Parallel calls ask in their order. */
export function candidatesOf({ asks, runningTools }: DialogEvidence): Candidate[] {
  const tools: Candidate["tool"][] = runningTools.map(({ toolCallId, name, input }) => ({
    toolCallId,
    name,
    input,
  }));
  if (asks) {
    const same = tools.find((tool) => tool.name === asks.name && isDeepStrictEqual(tool.input, asks.input));
    tools.unshift(same ?? { toolCallId: null, ...asks });
  }
  return tools.map((tool) => ({ tool, input: ToolInput.parse(tool.input) }));
}

const DASHED_RULE = /^\s*╌{3,}$/;

/** The rows between the dashed rules, which hold the command, the diff or the plan. */
function quotedRows(rows: readonly string[], isWhole: boolean): string[] {
  const rules = rows.flatMap((row, index) => (DASHED_RULE.test(row) ? index : []));
  const start = rules.length > 1 ? (rules[0] ?? 0) + 1 : isWhole ? rows.length : 0;
  return rows.slice(start, rules.at(-1)).map((row) => row.replace(/^ │( |$)/, " "));
}

/** The row of a plan's menu that takes feedback. Once something is typed there, only its note shows that. */
function feedbackItem(menu: Menu): Menu["items"][number] | undefined {
  return menu.items.find((item) => /^(Tell Claude what|Type here)|with this feedback$/.test(item.label));
}

/** Stands for Esc, since the plan's menu has no row that simply refuses. */
export const CANCEL_LABEL = "Cancel";

function readPlan(menu: Menu, quoted: string[], candidates: Candidate[]): Partial<Dialog> {
  const feedback = feedbackItem(menu);
  const items = menu.items.map((item) => (item === feedback ? { ...item, label: CANCEL_LABEL } : item));
  const call = candidates.find(({ tool }) => tool.name === "ExitPlanMode");
  const text = call?.input.plan ?? dedent(quoted);
  return {
    kind: "plan",
    options: decisionOptions(items),
    freeText: feedback !== undefined,
    body: text ? { format: "markdown", text, path: null } : null,
    tool: call?.tool ?? null,
  };
}

/** The call's whole diff or subject, but only if the screen shows that same call. */
function bodyIfShown(input: ToolInput, above: string[], hasQuote: boolean): RequestBody | null {
  if (input.command !== undefined) {
    const isSame = !hasQuote && isOwnParagraph(input.command, above);
    return isSame ? { format: "command", text: input.command, path: null } : null;
  }
  const subject = input.file_path === undefined ? input.url : basename(input.file_path);
  if (!subject || !squash(above.join("")).includes(squash(subject))) return null;
  const diff = proposedDiff(input);
  if (!diff) return { format: "text", text: input.file_path ?? subject, path: null };
  // Two pending edits of one file differ in their lines.
  const lastChange = diff.text.split("\n").findLast((line) => /^[+-]\s*\S/.test(line)) ?? "";
  const change = squash(lastChange.slice(1));
  const isSame = squash(above.map((row) => row.replace(/^\s*\d*\s*[+-]/, "")).join("")).includes(change);
  return isSame ? { format: "diff", text: diff.text, path: input.file_path ?? null } : null;
}

/** Earlier versions drew no rules around the command, so it must fill whole rows. */
function isOwnParagraph(command: string, rows: readonly string[]): boolean {
  const wanted = squash(command);
  return rows.some((_, start) => {
    let joined = "";
    for (let index = start; index < rows.length && joined.length < wanted.length; index++)
      joined += squash(rows[index] ?? "");
    return joined === wanted;
  });
}

function readPermission(
  above: string[],
  quoted: string[],
  isWhole: boolean,
  evidence: DialogEvidence,
): Partial<Dialog> {
  const command = commandBehind(dedent(quoted), isWhole ? null : "start", evidence);
  const isCommand = /^\s*Bash command/.test(above.find((row) => row !== "") ?? "");
  if (command.tool || (isCommand && quoted.length > 0)) return command;
  for (const { tool, input } of candidatesOf(evidence)) {
    const body = bodyIfShown(
      input,
      above,
      above.some((row) => DASHED_RULE.test(row)),
    );
    if (body) return { tool, body };
  }
  // The start of a tall dialog is off the screen, and the reader must know that.
  return { body: { format: "text", text: (isWhole ? "" : "[…]\n") + dialogText(above), path: null } };
}

/** How much of a tall dialog shows depends on the pane, so only its end says which one it is. */
const CUT_IDENTITY_LENGTH = 200;

/** A permission or a plan, else null. */
export function readApproval(frame: string[], isWhole: boolean, evidence: DialogEvidence): Dialog | null {
  const menu = readMenu(frame, { below: "label" });
  if (!menu || !/^Yes\b/.test(menu.items[0]?.label ?? "")) return null;
  const question = unwrap(paragraphAbove(frame, menu).rows);
  const above = frame.slice(0, menu.start);
  // In mid-redraw the conversation stands above what is left of a dialog, which nobody can judge.
  const lastRule = above.findLastIndex((row) => DASHED_RULE.test(row));
  if (!isWhole && above.some((row, index) => index < lastRule && /^[●⏺❯]/.test(row))) return null;
  const quoted = quotedRows(above, isWhole);
  // The shortcut is named only while the dialog has the keyboard.
  const items = menu.items.map((item) => ({ ...item, label: item.label.replace(/ \(shift\+tab\)$/, "") }));
  const common = {
    question,
    identity: dialogIdentity(above).slice(isWhole ? 0 : -CUT_IDENTITY_LENGTH),
    options: decisionOptions(items),
  };
  const rows = frame.slice(0, menu.end);
  if (/Would you like to proceed\?$|exit plan mode/i.test(question)) {
    return makeDialog(rows, { ...common, ...readPlan(menu, quoted, candidatesOf(evidence)) });
  }
  if (!/Do you want to |^Allow .*\?$/.test(question)) return null;
  const permission = readPermission(above, quoted, isWhole, evidence);
  return makeDialog(rows, { ...common, kind: "permission", ...permission });
}
