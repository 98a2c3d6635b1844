import type { ToolKind, ToolPart } from "@ccgram/protocol";
import type { FeedItem } from "@ccgram/session-core";
import type { ToolResultEntry } from "@ccgram/session-core/ports";
import {
  bold,
  clip,
  code,
  concat,
  formatted,
  isBlank,
  italic,
  lines,
  markdown,
  oneLine,
  pre,
  quote,
  type Formatted,
} from "../text/index.js";
import { counted } from "../wording.js";

const MAX_TERMINAL_PROMPT = 3000;
const MAX_THINKING = 500;
const MIN_THINKING = 20;
const MAX_SHELL_OUTPUT = 3500;
const MAX_NOTICE = 3500;
const NOTICE_HEAD = 1000;
const MAX_TOOL_ARGUMENT = 50;
const MAX_TOOL_DETAIL = 1500;

const NOTICE_ICONS = { info: "ℹ️", warning: "⚠️", error: "❌" };
const TOOL_ICONS: Record<ToolKind, string> = {
  execute: "💻",
  read: "📖",
  edit: "✏️",
  delete: "🗑",
  move: "📦",
  search: "🔎",
  fetch: "🌐",
  think: "📋",
  other: "🔧",
};

const lastOf = (text: string, length: number): string => text.slice(-length).replace(/^[\udc00-\udfff]/, "");

/** The end of a command's output says more than its start. */
const tail = (output: string): string =>
  output.length <= MAX_SHELL_OUTPUT ? output : `…${lastOf(output, MAX_SHELL_OUTPUT)}`;

/** A notice can hold a command's whole output, which would take the chat's budget for many minutes. */
function headAndTail(notice: string): string {
  if (notice.length <= MAX_NOTICE) return notice;
  const head = notice.slice(0, NOTICE_HEAD).replace(/[\ud800-\udbff]$/, "");
  const end = lastOf(notice, MAX_NOTICE - NOTICE_HEAD);
  return `${head}\n[… ${counted(notice.length - head.length - end.length, "character")} left out …]\n${end}`;
}

/** Each item is rendered alone, so formatting that one leaves open cannot reach the next. Null: nothing to show. */
export async function renderItem(item: FeedItem): Promise<Formatted | null> {
  switch (item.type) {
    case "text":
      if (isBlank(item.text)) return null;
      return item.role === "user" ? concat("👤 ", clip(item.text, MAX_TERMINAL_PROMPT)) : markdown(item.text);
    case "thinking": {
      if (item.text.trim().length < MIN_THINKING) return null;
      const thought = await markdown(item.text.trim().slice(0, 4 * MAX_THINKING));
      return quote(concat("🧠 ", clip(thought, MAX_THINKING)), { expandable: true });
    }
    case "notice":
      return formatted(`${NOTICE_ICONS[item.level]} ${headAndTail(item.text)}`);
    case "shell":
      return lines(
        code(`$ ${oneLine(item.command, 300)}`),
        !isBlank(item.output) && pre(tail(item.output.trimEnd())),
        item.exitCode === 0 ? isBlank(item.output) && "✓ No output" : `❌ Exit code ${item.exitCode}`,
      );
    case "conversation":
      return italic(item.resumed ? "⏪ Resumed conversation" : "🆕 New conversation");
    default:
      return null;
  }
}

/** A long path loses its first folders, not the file's name. */
function subjectOf({ kind, title }: ToolPart, maxLength: number): string {
  const isPath = kind !== "execute" && title.startsWith("/") && title.length > maxLength;
  const from = isPath ? title.indexOf("/", title.length - maxLength + 1) : -1;
  return oneLine(from < 0 ? title : `…${title.slice(from)}`, maxLength);
}

export function toolLine(tool: ToolPart, repeats = 1, maxArgument = MAX_TOOL_ARGUMENT): Formatted {
  return concat(
    `${tool.status === "failed" ? "❌" : TOOL_ICONS[tool.kind]} `,
    bold(oneLine(tool.name, 40).toLowerCase()),
    tool.title !== tool.name && concat(" ", code(subjectOf(tool, maxArgument))),
    tool.diff && ` +${tool.diff.added} −${tool.diff.removed}`,
    repeats > 1 && ` ×${repeats}`,
  );
}

/** A call with its diff or output, for the verbose mode. */
export function toolDetail(tool: ToolPart): Formatted {
  const detail = (tool.diff?.text ?? tool.output?.text ?? "").trimEnd();
  return lines(
    toolLine(tool, 1, 300),
    !isBlank(detail) && quote(clip(detail, MAX_TOOL_DETAIL), { expandable: true }),
  );
}

export function withResult(tool: ToolPart, result: ToolResultEntry): ToolPart {
  const output = { text: result.output.slice(0, MAX_TOOL_DETAIL + 1), truncated: false };
  return { ...tool, status: result.failed ? "failed" : "completed", output, diff: result.diff ?? tool.diff };
}

export const foldedTools = (count: number): Formatted => italic(`🔧 ${counted(count, "tool call")}`);
