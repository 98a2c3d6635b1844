import { DEFAULT_MODE, type ContextUse, type Session, type Task } from "@ccgram/protocol";
import type { Lag } from "../delivery/backlog.js";
import { countOf } from "../delivery/jump.js";
import { bold, concat, italic, lines, oneLine, type Formatted } from "../text/index.js";

type Phase = "working" | "waiting" | "ready";

const MAX_TASK_ROWS = 8;
const TASK_MARKS = { done: "✔", running: "◔", open: "◻" };
const HEADINGS = { working: "⏳ Working", waiting: "✋ Waiting for you", ready: "✓ Ready" };

export function phaseOf({ status }: Session): Phase {
  return status.state === "working" ? "working" : status.state === "blocked" ? "waiting" : "ready";
}

function contextUsed({ usedTokens, limitTokens }: ContextUse): string {
  return `context ${limitTokens ? `${Math.round((100 * usedTokens) / limitTokens)}%` : `${Math.round(usedTokens / 1000)}k`}`;
}

function taskRows(tasks: readonly Task[]): string[] {
  if (tasks.length === 0) return [];
  const done = tasks.filter((task) => task.status === "done");
  // Finished tasks give way first.
  const hidden = new Set(done.slice(0, Math.max(0, tasks.length - MAX_TASK_ROWS)));
  const rows = tasks.filter((task) => !hidden.has(task)).slice(0, MAX_TASK_ROWS);
  const row = ({ status, title, owner, blockedBy }: Task): string =>
    oneLine(
      `${TASK_MARKS[status]} ${oneLine(title, 80)}${owner ? ` (${owner})` : ""}${blockedBy.length > 0 ? ` · after ${blockedBy.join(", ")}` : ""}`,
      160,
    );
  return [`Tasks: ${done.length} of ${tasks.length} done`, ...rows.map(row)];
}

function lagLine({ backlog, ageMs }: Lag): string {
  const minutes = Math.floor(ageMs / 60_000);
  return `📬 ${countOf(backlog)} waiting${minutes > 0 ? `, the oldest for ${minutes} min` : ""}`;
}

export function bubbleText(session: Session, lag: Lag | null): Formatted {
  const phase = phaseOf(session);
  const detail =
    phase === "waiting"
      ? session.openRequests.find(({ blocking }) => blocking)?.question
      : phase === "working" && session.status.detail;
  const facts = [
    session.model,
    session.mode !== DEFAULT_MODE && session.mode,
    session.context && contextUsed(session.context),
  ];
  const panes = session.panes
    .slice(0, 8)
    .map((pane) => `${oneLine(pane.title || pane.provider, 24)}: ${pane.state}`);
  return lines(
    concat(bold(HEADINGS[phase]), detail && ` · ${oneLine(detail, 120)}`),
    italic(facts.filter(Boolean).join(" · ")),
    ...session.subagents.slice(0, 5).map((subagent) => `🤖 ${oneLine(subagent, 80)}`),
    ...taskRows(session.tasks),
    panes.length > 1 && `🪟 ${panes.join(" · ")}`,
    session.warning && `⚠️ ${session.warning}`,
    lag && lagLine(lag),
  );
}
