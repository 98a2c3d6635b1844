import type { Json } from "@ccgram/protocol";
import type { ShellReading, ShellRun } from "@ccgram/session-core/ports";
import * as z from "zod";
import { squash } from "../shared/rows.js";
import { interactiveDialect } from "./dialects.js";
import { findMarkers, PROMPT_START, promptId, typedAfter, type Marker, type PromptStyle } from "./marker.js";
import { asOneLine, fromOneLine } from "./one-line.js";

const MAX_SHELLS = 8;
const MAX_PROMPT_ROWS = 6;
/** A capture this long has lost its top to scrolling; a shorter one was cleared. */
const SCROLLED_ROWS = 1000;
const UNFINISHED_LINE = /(\\|\||&&|\{|\b(do|then)|<<-? ?\S+)$|^(for|while|if) |^[^"]*"[^"]*$|^[^']*'[^']*$/;
const CONTINUATION_PROMPT = /^[a-z ]*>( |$)/;

const State = z.object({
  /** The latest prompt of each shell seen in this pane. The last is the one in use. */
  prompts: z.array(z.object({ tag: z.string(), count: z.number() })),
  /** What runs at that prompt, for when its line has left the screen. */
  command: z.string().nullable(),
});

interface Reader {
  style: PromptStyle;
  /** The command that `run` typed at this prompt. */
  typedAt: (promptId: string) => string | undefined;
}

/** The text up to where the prompt that ends in this marker begins. */
function beforePrompt(text: string, marker: Marker): string {
  const start = text.lastIndexOf(PROMPT_START);
  const hasStart = start !== -1 && text.slice(start).split("\n").length <= MAX_PROMPT_ROWS;
  const output = marker.isWrapped ? text.slice(0, hasStart ? start : text.lastIndexOf("\n") + 1) : text;
  // Zsh and fish flag output that lacks its final newline, and fish shows its vi mode before the prompt.
  if (marker.tag.startsWith("z")) return output.replace(/[%#] +\n?$/, "");
  return marker.tag.startsWith("f") ? output.replace(/([⏎¶] *\n?)?(\[[INRV]\] )?$/, "") : output;
}

function joinRows(rows: string[]): string {
  return rows
    .map((row) => row.trimEnd())
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}

/** How many rows the shell took to show this command, however it wrapped it. 0 if they show another. */
function rowsShowing(command: string, rows: string[]): number {
  let rest = squash(asOneLine(command));
  for (const [index, row] of rows.entries()) {
    if (squash(row).startsWith(rest)) return index + 1;
    if (!rest.startsWith(squash(row))) break;
    rest = rest.slice(squash(row).length);
  }
  return 0;
}

/** Splits the text that follows a marker. */
function commandAndOutput(text: string, expected: string | null): { command: string; output: string } {
  const all = text.split("\n");
  const shown = expected ? rowsShowing(expected, all) : 0;
  if (expected && shown > 0) return { command: expected, output: joinRows(all.slice(shown)) };
  const [first = "", ...rows] = all;
  const lines = [typedAfter(first)];
  if (UNFINISHED_LINE.test(lines[0] ?? "")) {
    while (CONTINUATION_PROMPT.test(rows[0] ?? ""))
      lines.push((rows.shift() ?? "").replace(CONTINUATION_PROMPT, "").trimEnd());
  }
  return { command: fromOneLine(lines.join("\n")), output: joinRows(rows) };
}

/** An empty line, or one that was given up with Ctrl+C, ran nothing. */
function ranNothing({ command, output, exitCode }: ShellRun): boolean {
  return output === "" && (command === "" || command.endsWith("^C") || exitCode === 130);
}

function startsShell(command: string): boolean {
  return interactiveDialect(command.replace(/^exec +/, "").split(/ +/)) !== null;
}

export function readShell(text: string, saved: Json, { style, typedAt }: Reader): ShellReading {
  const markers = findMarkers(text, style);
  const previous = State.safeParse(saved).data;
  const counts = new Map(previous?.prompts.map(({ tag, count }) => [tag, count]));
  const finished: ShellRun[] = [];
  let prompt = previous?.prompts.at(-1);
  let known = (prompt && typedAt(promptId(prompt))) ?? previous?.command ?? null;
  /** Where the current prompt ends, if it is on the screen. */
  let anchor: number | null = null;
  /** Where output could begin if it is not. */
  let top = 0;

  const sincePrompt = (part: (from: number) => string): { command: string; output: string } => {
    if (anchor !== null) {
      const shown = commandAndOutput(part(anchor), null);
      // An earlier reading can have caught the line half typed.
      const grew = prompt && !typedAt(promptId(prompt)) && shown.command.startsWith(known ?? "");
      return grew ? shown : commandAndOutput(part(anchor), known);
    }
    const rows = part(top)
      .split("\n")
      .slice(top === 0 ? 0 : 1);
    return { command: known ?? "", output: joinRows(rows.length >= SCROLLED_ROWS ? ["…", ...rows] : rows) };
  };

  for (const marker of markers) {
    const { tag, count, exitCode } = marker;
    // An unknown shell counts only while it is in use. Otherwise its marker is part of some output.
    const isNew = count > (counts.get(tag) ?? (tag === markers.at(-1)?.tag ? -1 : Infinity));
    if (isNew) {
      if (prompt?.tag === tag) {
        const run = {
          ...sincePrompt((from) => beforePrompt(text.slice(from, marker.start), marker)),
          exitCode,
        };
        const typed = typedAt(promptId(prompt));
        if (typed !== undefined || !ranNothing(run)) finished.push(run);
      }
      counts.delete(tag);
      counts.set(tag, count);
      prompt = { tag, count };
      known = typedAt(promptId(prompt)) ?? null;
    }
    // The same prompt can be drawn again, as by Ctrl+L.
    if (prompt?.tag === tag && prompt.count === count) anchor = marker.end;
    else if (counts.has(tag)) top = marker.end;
  }

  const open = sincePrompt((from) => text.slice(from));
  // Without output, a running command looks just like a line that is being typed.
  const isRunning = open.command !== "" && (known !== null || open.output !== "");
  const running = isRunning ? open : null;
  const isInNewShell = running !== null && startsShell(running.command);
  const prompts = Array.from(counts, ([tag, count]) => ({ tag, count })).slice(-MAX_SHELLS);
  return {
    state: { prompts, command: running?.command ?? null },
    marked: markers.length > 0 && !isInNewShell,
    atPrompt: anchor !== null && open.command === "" && open.output === "",
    finished: previous ? finished : [],
    running: isInNewShell ? null : running,
  };
}
