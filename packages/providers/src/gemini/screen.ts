import { basename } from "node:path";
import {
  UNRECOGNISED,
  type Dialog,
  type DialogEvidence,
  type Screen,
  type ScreenReading,
} from "@ccgram/session-core/ports";
import * as z from "zod";
import { dialogIdentity, makeDialog } from "../shared/dialog.js";
import { diffOfPatch } from "../shared/diffs.js";
import { lenient } from "../shared/entries.js";
import { decisionOptions, readMenu } from "../shared/menu.js";
import { dedent, plainRows, squash, unwrap } from "../shared/rows.js";
import { commandBehind } from "../shared/shown-command.js";
import { findInputBox, lastFrame, unframe } from "./frames.js";
import { menuOf, readQuestion } from "./questions.js";

const HIDDEN = /^\.\.\. (first|last) \d+ (lines? )?hidden/;
const TRUST_HEADING = /^Do you trust (the files in )?this folder\?/;
const PLAN_HEADING = "Ready to start implementation?";

const FileInput = z.object({ file_path: z.string(), content: lenient(z.string()) });
const EditDetails = z.object({ file_path: z.string(), fileDiff: z.string() });
const PlanInput = z.object({ plan_filename: z.string() });

/** The diff of the hook, else of the call, as long as it holds the changed rows that the screen shows. */
function editBehind(shown: readonly string[], evidence: DialogEvidence): Pick<Dialog, "body" | "tool"> {
  const added = shown.flatMap((row) => /^ *\d+ \+ (.*)/.exec(row)?.slice(1) ?? []).map(squash);
  const changed = shown.flatMap((row) => /^ *\d+ (?:[-+] )(.*)/.exec(row)?.slice(1) ?? []).map(squash);
  // A new file is shown as numbered rows without signs.
  const lines =
    changed.length > 0 ? added : shown.flatMap((row) => /^ *\d+ (.*)/.exec(row)?.slice(1) ?? []).map(squash);
  const agrees = (diff: string): boolean => {
    const whole = squash(diff);
    return lines.every((line) => whole.includes(line));
  };
  const call = evidence.runningTools.find(({ diff }) => diff && agrees(diff.text));
  const tool = call ? { toolCallId: call.toolCallId, name: call.name, input: call.input } : null;
  const hooked = EditDetails.safeParse(evidence.asks?.input).data;
  if (evidence.asks && hooked && agrees(hooked.fileDiff)) {
    const { name, input } = evidence.asks;
    return {
      body: { format: "diff", text: diffOfPatch(hooked.fileDiff).text, path: hooked.file_path },
      tool: { toolCallId: call?.toolCallId ?? null, name, input },
    };
  }
  // A call that overwrites a file does not tell what it removes, and the screen does.
  if (call?.diff && (call.diff.removed > 0 || changed.length === added.length)) {
    return {
      body: {
        format: "diff",
        text: call.diff.text,
        path: FileInput.safeParse(call.input).data?.file_path ?? null,
      },
      tool,
    };
  }
  return { body: { format: "text", text: dedent(shown), path: null }, tool };
}

function readPermission(frame: readonly string[], evidence: DialogEvidence): Dialog | null {
  const menu = readMenu(frame, { below: "label" });
  if (!menu || !/^(Yes, a|A)llow once/.test(menu.items[0]?.label ?? "")) return null;
  const above = frame.slice(0, menu.start);
  const bottom = above.findLastIndex((row) => row.startsWith("╰"));
  const inner = above.filter((row) => row.startsWith("│")).map(unframe);
  const asked = above.slice(bottom + 1);
  const question = unwrap(asked.slice(asked.lastIndexOf("", -2) + 1));
  // The editor would open in the terminal, out of reach.
  const items = menu.items
    .filter(({ label }) => !label.startsWith("Modify with"))
    .map((item) => ({ ...item, label: item.label.replace(/ \(esc\)$/, "") }));
  const hidden = inner.map((row) => HIDDEN.exec(row)?.[1]).find(Boolean);
  const cut = hidden === undefined ? null : hidden === "first" ? "start" : "end";
  const isEdit = question.startsWith("Apply this change");
  const command = dedent(inner.filter((row) => !HIDDEN.test(row)));
  return makeDialog(frame.filter((row) => !/^[╭╰]/.test(row)).map(unframe), {
    kind: "permission",
    // The first row is cut to the width, so only its start counts.
    identity: dialogIdentity([squash(frame[0] ?? "").slice(0, 20), ...frame.slice(1)]),
    question,
    options: decisionOptions(items),
    ...(isEdit ? editBehind(inner, evidence) : command !== "" && commandBehind(command, cut, evidence)),
  });
}

/** The plan as it was last written whole. After an edit of it, only the screen is right. */
function planText(evidence: DialogEvidence): string | undefined {
  const name = evidence.runningTools
    .map(({ input }) => PlanInput.safeParse(input).data?.plan_filename)
    .find(Boolean);
  return evidence.recentTools
    .filter((call) => call.status === "completed" && call.diff)
    .map(({ input }) => FileInput.safeParse(input).data)
    .findLast((file) => file && name && basename(file.file_path) === basename(name))?.content;
}

function readPlan(frame: readonly string[], evidence: DialogEvidence): Dialog | null {
  const menu = menuOf(frame);
  if (!menu || (frame[0] !== PLAN_HEADING && !/to edit plan/.test(unwrap(frame.slice(menu.end)))))
    return null;
  const shown = frame.slice(frame[0] === PLAN_HEADING ? 1 : 0, menu.start);
  return makeDialog(frame, {
    kind: "plan",
    identity: dialogIdentity([PLAN_HEADING, ...shown]),
    question: PLAN_HEADING,
    // The last row is a text field.
    options: decisionOptions(menu.items.slice(0, -1)),
    freeText: true,
    body: { format: "markdown", text: planText(evidence) ?? dedent(shown), path: null },
  });
}

function readDialog(frame: readonly string[], evidence: DialogEvidence): Dialog | null {
  const known = readQuestion(frame, evidence) ?? readPermission(frame, evidence) ?? readPlan(frame, evidence);
  // A finished tool call is framed too, and is the last thing on a screen that is being redrawn.
  const isTool = /^[✓✗x?o⊶⊷≡-] /.test(frame[0] ?? "");
  const takesKeys = frame.some((row) => /^ *● /.test(row) || (!isTool && /\b(Esc|Enter)\b/.test(row)));
  if (known || !takesKeys) return known;
  // Descriptions are cut to the width, and a list of several pages scrolls.
  const menu = menuOf(frame);
  const identity = dialogIdentity(frame.slice(0, menu?.start));
  const asksForTrust = frame.some((row) => TRUST_HEADING.test(row));
  return makeDialog(frame, { identity, options: decisionOptions((asksForTrust && menu?.items) || []) });
}

const MODES: readonly [RegExp, string][] = [
  [/^ *YOLO\b/m, "YOLO"],
  [/^ *(auto-accept|accepting) edits/m, "Edit"],
  [/^ *plan /m, "Plan"],
  [/Shift\+Tab to accept edits/, "Def"],
];

export function readGeminiScreen(screen: Screen, evidence: DialogEvidence): ScreenReading {
  const rows = plainRows(screen);
  const box = findInputBox(rows);
  if (!box) {
    const frame = lastFrame(rows);
    return { ...UNRECOGNISED, dialog: frame && readDialog(frame, evidence) };
  }
  const above = rows.slice(Math.max(0, box.start - 10), box.start - 1);
  const status = above
    .map((row) => /^ ?[\u2800-\u28ff] (.*?)( \(esc to cancel.*| {2}.*)?$/.exec(row))
    .findLast(Boolean);
  const indicators = above.slice(above.findLastIndex((row) => row.startsWith("─")) + 1).join("\n");
  const mode = MODES.find(([pattern]) => pattern.test(indicators))?.[1];
  return {
    state: status ? "working" : "idle",
    detail: status?.[1]?.startsWith("Executing Hook") ? null : (status?.[1] ?? null),
    dialog: null,
    // In shell mode even an empty box would run what is pasted into it.
    draft: box.marker === "!" ? `!${box.text}` : box.text,
    facts: mode ? { mode } : {},
  };
}
