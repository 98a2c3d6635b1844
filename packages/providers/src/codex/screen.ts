import {
  UNRECOGNISED,
  type Dialog,
  type DialogEvidence,
  type Screen,
  type ScreenReading,
} from "@ccgram/session-core/ports";
import { dialogIdentity, makeDialog } from "../shared/dialog.js";
import { decisionOptions, readMenu, type Menu } from "../shared/menu.js";
import { dedent, plainRows, squash, styledRows, typedText, unwrap } from "../shared/rows.js";
import { commandBehind } from "../shared/shown-command.js";
import { findComposer, type Composer } from "./composer.js";
import { readBlockingQuestion, readOpenedQuestion, readWaitingQuestion } from "./questions.js";
import { actionCall, PATCH_TOOL } from "./tools.js";

const PLACEHOLDER = "Ask Codex to do anything";
const PERMISSION = /^ {2}(Would you like to|Do you want to|Allow) /;
const CUT = /^ +\[… \d+ lines\]/;
const KEY_HINT = /\b(enter|esc)\b/i;
const DIFF_ROW = /^ +\d+ [-+]/;

export function menuOf(rows: readonly string[]): Menu | null {
  const menu = readMenu(rows, { below: "label" });
  return menu?.items.some((item) => item.selected) ? menu : null;
}

/** The edit above the dialog, which itself names only the files. */
function editBehind(rows: readonly string[], top: number, evidence: DialogEvidence): Partial<Dialog> {
  const at = rows.slice(0, top).findLastIndex((row) => /^• (Edited|Added|Deleted) /.test(row));
  const preview = at < 0 ? [] : rows.slice(at, top);
  const changes = preview
    .filter((row) => DIFF_ROW.test(row))
    .map((row) => squash(row.replace(/^ +\d+ /, "")).replace(/…$/, ""));
  const named = squash(rows.slice(top).join(""));
  const asked = evidence.asks && actionCall("", evidence.asks.name, evidence.asks.input);
  const call = [...evidence.runningTools, ...(asked ? [asked] : [])].find(
    ({ name, title = "", diff }) =>
      name === PATCH_TOOL &&
      (changes.length > 0 ||
        named.includes(squash(title.split(", ", 1)[0]?.replace(/^(\.\.?\/)+/, "") ?? ""))) &&
      changes.every((change) => squash(diff?.text ?? "").includes(change)),
  );
  // Two edits of one file ask in the same words, so the start of the preview tells them apart.
  const counts = /\(\+\d+ -\d+\)/.exec(unwrap(preview))?.[0] ?? "";
  const identity = dialogIdentity([
    counts,
    ...changes.slice(0, 2).map((change) => change.slice(0, 24)),
    ...rows.slice(top),
  ]);
  if (!call?.diff)
    return { identity, body: at < 0 ? null : { format: "text", text: dedent(preview), path: null } };
  return {
    identity,
    body: { format: "diff", text: call.diff.text, path: call.title ?? null },
    tool: {
      toolCallId: call.toolCallId || null,
      name: call.name,
      input: asked?.diff?.text === call.diff.text ? evidence.asks?.input : call.input,
    },
  };
}

function readPermission(rows: readonly string[], menu: Menu, evidence: DialogEvidence): Dialog | null {
  if (!menu.items[0]?.label.startsWith("Yes")) return null;
  // The dialog starts below the last row of the conversation, whatever its command says.
  const floor = rows.slice(0, menu.start).findLastIndex((row) => /^(\S| {4}▸ )/.test(row));
  const top = rows.findIndex((row, index) => index > floor && index < menu.start && PERMISSION.test(row));
  if (top < 0) return null;
  const question = unwrap(rows.slice(top, Math.min(menu.start, Math.max(top + 1, rows.indexOf("", top)))));
  const items = menu.items.map((item) => ({ ...item, label: item.label.replace(/ \((\w|esc)\)$/, "") }));
  const fields = { kind: "permission" as const, question, options: decisionOptions(items) };
  if (question.includes("edits"))
    return makeDialog(rows.slice(top), { ...fields, ...editBehind(rows, top, evidence) });

  const start = rows.findIndex((row, index) => index > top && row.startsWith("  $ "));
  if (start < 0) return makeDialog(rows.slice(top), fields);
  const shown = rows.slice(start, menu.start);
  const isCut = shown.some((row) => CUT.test(row));
  const command = dedent(shown.filter((row) => !CUT.test(row))).slice(2);
  return makeDialog(rows.slice(top), {
    ...fields,
    ...commandBehind(command, isCut ? "end" : null, evidence),
  });
}

function readPlan(rows: readonly string[], menu: Menu, evidence: DialogEvidence): Dialog | null {
  const top = rows.slice(0, menu.start).findLastIndex((row) => row !== "");
  if (rows[top]?.trim() !== "Implement this plan?") return null;
  const at = rows.lastIndexOf("• Proposed Plan");
  const shown = dedent(rows.slice(at + 1, top).filter((row) => !/^\W+Worked for /.test(row)));
  const letters = (text: string): string => text.replace(/[^\p{L}]+/gu, "");
  // The dialog can open before the plan has been read from the transcript.
  const isWhole = letters(evidence.lastReply ?? "").includes(letters(shown).slice(-20));
  return makeDialog(rows.slice(top), {
    kind: "plan",
    identity: dialogIdentity([rows[top] ?? "", letters(shown).slice(-40)]),
    options: decisionOptions(menu.items),
    body: { format: "markdown", text: (isWhole && evidence.lastReply) || shown, path: null },
  });
}

/** Anything else that has taken the place of the input box and names a key. */
function readOther(rows: readonly string[], menu: Menu | null): Dialog | null {
  if (!KEY_HINT.test(unwrap(rows.filter((row) => row !== "").slice(-2)))) return null;
  const above = rows.slice(0, menu?.start);
  const floor = above.findLastIndex((row) => /^([•›▸■?] |\W+Worked for )/.test(row));
  const top = floor < 0 ? 0 : Math.max(floor + 1, above.indexOf("", floor));
  // Descriptions are dropped in a narrow pane, and a long list scrolls.
  const heading = above.slice(top);
  const question = unwrap([heading.find((row) => row !== "") ?? ""]);
  const options = menu?.items[0]?.label === "Trust and continue" ? decisionOptions(menu.items) : [];
  return makeDialog(rows.slice(top), { question, identity: dialogIdentity(heading), options });
}

function readDialog(rows: readonly string[], evidence: DialogEvidence): Dialog | null {
  const menu = menuOf(rows);
  return (
    readBlockingQuestion(rows, menu) ??
    readOpenedQuestion(rows, menu) ??
    (menu && (readPermission(rows, menu, evidence) ?? readPlan(rows, menu, evidence))) ??
    readOther(rows, menu)
  );
}

function draftOf(screen: Screen, { start, end }: Composer): string {
  const typed = styledRows(screen)
    .slice(start, end)
    .map((runs) => typedText(runs));
  const draft = typed
    .map((row) => row.slice(2))
    .join("\n")
    .trim();
  // In shell mode even an empty box would run what is pasted into it.
  if (typed[0]?.startsWith("!")) return `!${draft}`;
  return draft === PLACEHOLDER ? "" : draft;
}

export function readCodexScreen(screen: Screen, evidence: DialogEvidence): ScreenReading {
  const rows = plainRows(screen);
  const composer = findComposer(rows);
  if (!composer) return { ...UNRECOGNISED, dialog: readDialog(rows, evidence) };

  const footer = unwrap(rows.slice(composer.end));
  const above = rows.slice(0, composer.start);
  const status = above.slice(-8).findLast((row) => /^[•◦] .*\(\d+[smh].*(esc to interrupt|…)/.test(row));
  const dialog = readWaitingQuestion(above, evidence);
  const isWorking = status !== undefined || dialog !== null || /esc to interrupt|to queue/.test(footer);
  const draft = draftOf(screen, composer);
  const mode = /\bPlan mode\b/.test(footer) ? "Plan" : "Def";
  return {
    state: isWorking ? "working" : "idle",
    detail: status?.slice(2).replace(/ \(\d+[smh].*/, "") ?? (isWorking ? "Working" : null),
    dialog,
    draft,
    // A draft or a popup replaces the hints, and the mode with them.
    facts: draft === "" ? { mode } : {},
  };
}
