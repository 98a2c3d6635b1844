import {
  UNRECOGNISED,
  type AgentFacts,
  type Dialog,
  type DialogEvidence,
  type Screen,
  type ScreenReading,
} from "@ccgram/session-core/ports";
import { dialogText, makeDialog } from "../shared/dialog.js";
import { decisionOptions, readPointedMenu, type Menu } from "../shared/menu.js";
import { dedent, squash, styledRows, typedText, unwrap } from "../shared/rows.js";
import { readApproval } from "./approvals.js";
import { readLayout, type Box, type Layout } from "./layout.js";
import { readQuestion, readQuestionPage } from "./questions.js";

const MODES: [string, RegExp][] = [
  ["Edit", /accept edits on/],
  ["Plan", /plan mode on/],
  ["Auto", /auto mode on/],
  ["YOLO", /bypass permissions on/],
  ["Def", /manual mode on|\? for shortcuts/],
];

/** `✻ Worked for 5s` remains after a turn; a running one has an ellipsis or counts its retries. */
const SPINNER = /^[·✢✳✶✻✽*] (\S.*(?:…|retrying in).*)$/i;
/** Known by their words, for backends that have no colour. */
const PLACEHOLDER = /^(Try ".*["…]|Press up to edit queued messages.*)$/;
const HELD_BACK = /^Claude has a question for you\./;

/** Stands for a dialog that Claude will not draw while its input box holds a draft. */
export const SHOW_LABEL = "Set the draft aside and show it";

function readDraft(screen: Screen, box: Box): string {
  const [first = "", ...rest] = styledRows(screen)
    .slice(box.top + 1, box.bottom)
    .map((runs) => typedText(runs));
  const draft = dedent([first.replace(/^[❯>]/, " ").replace(/^! ?/, "  !"), ...rest]);
  return PLACEHOLDER.test(draft) ? "" : draft;
}

/** The unnumbered choices of folder trust and its like. A wrapped label would pass for two, so each must fit. */
export function readYesOrNo(frame: readonly string[]): Menu | null {
  const menu = readPointedMenu(frame);
  return menu?.items.every(({ label }) => /^(Yes|No)\b/.test(label)) ? menu : null;
}

function readDialog(layout: Layout, evidence: DialogEvidence): Dialog | null {
  const { screen, rows, frame, box } = layout;
  if (!frame) {
    const isHeldBack =
      box && rows.slice(Math.max(0, box.top - 5), box.top).some((row) => HELD_BACK.test(row));
    if (!isHeldBack) return null;
    const options = [{ id: "1", label: SHOW_LABEL, kind: "allow_once" as const, description: null }];
    return makeDialog(["Claude has a question, but a draft in its input box hides it."], { options });
  }
  // Claude is still loading an edit's diff, and nobody can judge the edit yet.
  if (/^ Edit file\n.*\n[\s╌]*…\n/.test(frame.join("\n"))) return null;
  const page = readQuestionPage(frame, layout.width);
  if (page) {
    const heading = styledRows(screen)[layout.frameStart + frame.findIndex((row) => row !== "")];
    return readQuestion(frame, page, heading?.find((run) => run.inverse)?.text ?? "", evidence);
  }
  // Keys change what a picker shows, so only its heading says which one it is.
  const identity = squash(dialogText(frame).split("\n", 1)[0] ?? "");
  const options = decisionOptions(readYesOrNo(frame)?.items ?? []);
  return readApproval(frame, layout.isWhole, evidence) ?? makeDialog(frame, { identity, options });
}

function spinnerAbove(rows: readonly string[], box: Box): string | null {
  // Tips and the task list stand between it and the box, all indented.
  const row = rows.findLast((row, index) => index < box.top && /^\S/.test(row));
  return SPINNER.exec(row ?? "")?.[1] ?? null;
}

export function readClaudeScreen(screen: Screen, evidence: DialogEvidence): ScreenReading {
  const layout = readLayout(screen);
  const dialog = readDialog(layout, evidence);
  const { rows, box } = layout;
  if (!box) return { ...UNRECOGNISED, dialog };

  const draft = readDraft(layout.screen, box);
  const footer = unwrap(rows.slice(box.bottom + 1));
  const mode = MODES.find(([, words]) => words.test(footer))?.[0];
  const facts: AgentFacts = mode ? { mode } : {};
  if (dialog) return { state: null, detail: null, dialog, draft, facts };

  const detail = spinnerAbove(rows, box);
  if (detail !== null || /esc to int/.test(footer)) return { state: "working", detail, dialog, draft, facts };
  // A draft, vim's insert mode or a cut footer hides the hint, and there is no spinner while text streams.
  const mayHideHint = draft !== "" || /-- INSERT --|…/.test(footer);
  return { state: mayHideHint ? null : "idle", detail, dialog, draft, facts };
}
