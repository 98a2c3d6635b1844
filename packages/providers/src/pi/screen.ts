import {
  UNRECOGNISED,
  type Dialog,
  type DialogEvidence,
  type Screen,
  type ScreenReading,
} from "@ccgram/session-core/ports";
import * as z from "zod";
import { dialogIdentity, dialogText, makeDialog } from "../shared/dialog.js";
import { answerOptions, decisionOptions, readPointedMenu, type Menu } from "../shared/menu.js";
import { dedent, plainRows, squash } from "../shared/rows.js";

const RULE = /^──.*──$/;
const SPINNER = /[\u2800-\u28ff] ([^─]+)/;
const KEY_HINT = /\b(enter|escape|esc)\b\S* (to )?(select|submit|change|cancel)/i;
const CURSOR = /^ ?[→›] /;

/** The rows between Pi's last two rules: its editor, or a dialog in the editor's place. */
export function findFrame(rows: readonly string[]): { top: number; rows: string[] } | null {
  const bottom = rows.findLastIndex((row) => RULE.test(row));
  const top = rows.findLastIndex((row, index) => index < bottom && RULE.test(row));
  // A Pi that has quit leaves its editor on the screen, where the next one has not drawn yet.
  const isLeftBehind = rows.includes("To resume this session:", bottom);
  return top < 0 || isLeftBehind ? null : { top, rows: rows.slice(top + 1, bottom) };
}

function isDialog(frame: readonly string[]): boolean {
  if (frame.length < 3) return false;
  const isPadded = frame[0] === "" || frame.at(-1) === "";
  return KEY_HINT.test(frame.slice(-4).join(" ")) || (isPadded && frame.some((row) => CURSOR.test(row)));
}

/** The choices of an extension's dialog. Pi's own pickers have their cursor in column 0. */
export function menuOf(screen: Screen): Menu | null {
  const frame = findFrame(plainRows(screen))?.rows ?? [];
  return frame.some((row) => row.startsWith(" → ")) ? readPointedMenu(frame) : null;
}

const Command = z.object({ command: z.string().min(1) });

/** The running call whose command the dialog quotes, plainly or as JSON. */
function callBehind(text: string, evidence: DialogEvidence): Partial<Dialog> {
  const shown = squash(text);
  const calls = evidence.runningTools.flatMap(({ toolCallId, name, input }) => {
    const command = Command.safeParse(input).data?.command;
    const isQuoted =
      command && [command, JSON.stringify(command)].some((form) => shown.includes(squash(form)));
    const body = { format: "command" as const, text: command ?? "", path: null };
    return isQuoted ? { tool: { toolCallId, name, input }, body } : [];
  });
  return calls.length === 1 ? (calls[0] ?? {}) : {};
}

/** Pi asks nothing by itself. Permissions and questions come from the user's extensions. */
function readDialog(frame: string[], menu: Menu | null, evidence: DialogEvidence): Dialog {
  if (!menu) {
    // Its pickers change with every key and not all have a heading, but only one is open at a time.
    return makeDialog(frame, { identity: "picker" });
  }
  const above = frame.slice(0, menu.start);
  const rows = frame.slice(0, menu.end);
  const text = dialogText(above);
  const identity = dialogIdentity(rows);
  const labels = menu.items.map((item) => item.label).join("\n");
  if (!/^(yes|allow)\b.*\n(.*\n)*(no|deny|block|reject)\b.*$/i.test(labels)) {
    return makeDialog(rows, { identity, kind: "question", options: answerOptions(menu.items) });
  }
  return makeDialog(rows, {
    identity,
    kind: "permission",
    options: decisionOptions(menu.items),
    body: { format: "text", text, path: null },
    ...callBehind(text, evidence),
  });
}

export function readPiScreen(screen: Screen, evidence: DialogEvidence): ScreenReading {
  const rows = plainRows(screen);
  const frame = findFrame(rows);
  const isBelowAll = screen.cursor !== null && screen.cursor.y > rows.findLastIndex((row) => row !== "");
  if (!frame || isBelowAll) return UNRECOGNISED;
  if (isDialog(frame.rows))
    return { ...UNRECOGNISED, dialog: readDialog(frame.rows, menuOf(screen), evidence) };

  // The spinner is on the editor's rule; for a `!` command, and in earlier versions, just above it.
  const spinner = rows
    .slice(Math.max(0, frame.top - 3), frame.top + 1)
    .findLast((row) => /^(──)? [\u2800-\u28ff] /.test(row));
  const detail = SPINNER.exec(spinner ?? "")?.[1]?.trim() ?? null;
  return { ...UNRECOGNISED, state: detail === null ? "idle" : "working", detail, draft: dedent(frame.rows) };
}
