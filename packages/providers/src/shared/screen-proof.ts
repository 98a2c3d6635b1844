import type { Conversation, LocateContext, Located, TranscriptFormat } from "@ccgram/session-core/ports";
import { readRecords } from "./files.js";
import { textsIn, type DatedFile, type Said } from "./past.js";
import { indentOf, letters } from "./rows.js";

export type Candidate = Conversation & DatedFile;

interface ScreenProofOptions {
  format: TranscriptFormat;
  /** The rows that show the conversation, without the input box. */
  chatRows(screen: string): string[];
  /** Starts the first row of a prompt. */
  promptMarker: RegExp;
  /** Stands above the first prompt of a conversation. */
  banner: RegExp | null;
  /** Tells the user how to get a binding that needs no proof from the screen. */
  advice: string;
}

interface Search {
  /** Changes whenever the pane may have moved to another conversation. */
  cue: string;
  isWorking: boolean;
  /** The transcripts that could be this pane's, newest first. Listed at every look. */
  recent: readonly Candidate[];
  /** A costly listing, made only when the screen shows a conversation that is not among the recent. */
  all?: () => Promise<readonly Candidate[]>;
}

const MAX_CANDIDATES = 24;
const MAX_PANES = 512;
const MARK_LENGTH = 48;
const MIN_REPLY_LETTERS = 16;
const MESSAGES_COMPARED = 8;
/** The screen and the file are not written at the same moment. */
const SETTLE_MS = 2000;

/** A prompt is fenced, so that even a short one matches only a whole prompt. */
function promptMark(text: string): string {
  return `\0${letters(text)}\0`.slice(0, MARK_LENGTH);
}

interface Chat {
  /** The screen shows the conversation from its start. */
  isAtTop: boolean;
  text: string;
  prompts: string[];
}

function chatOnScreen(screen: string, options: ScreenProofOptions): Chat {
  const rows = options.chatRows(screen);
  // What stands above the banner is left over from an earlier conversation.
  const banner = rows.findLastIndex((row) => options.banner?.test(row));
  const chat: Chat = { isAtTop: banner >= 0, text: "", prompts: [] };
  for (let index = banner + 1; index < rows.length; index++) {
    let row = rows[index] ?? "";
    const marker = options.promptMarker.exec(row)?.[0];
    // A command is not in the transcript, and a menu's cursor looks like the marker.
    if (marker === undefined || /^(\/[\w:-]+(\s|$)|\d\. )/.test(row.slice(marker.length))) {
      chat.text += letters(row);
      continue;
    }
    while (indentOf(rows[index + 1] ?? "") >= marker.length) row += rows[++index];
    chat.text += `\0${letters(row)}\0`;
    chat.prompts.push(promptMark(row));
  }
  return chat;
}

interface Told {
  candidate: Candidate;
  text: string;
  /** Pieces of its latest messages. */
  marks: string[];
}

/** A text as a screen would show it, and pieces by which to know it there. */
function traceOf({ role, text }: Said): Pick<Told, "text" | "marks"> {
  const lines = text
    .split("\n")
    .map(letters)
    .filter((line) => line.length >= MIN_REPLY_LETTERS);
  const marks = lines.slice(-4).map((line) => line.slice(-MARK_LENGTH));
  if (role === "agent") return { text: letters(text), marks };
  const paragraph = text.trim().split(/\n\s*\n/, 1)[0] ?? "";
  return { text: `\0${letters(paragraph)}\0${letters(text)}`, marks: [promptMark(paragraph), ...marks] };
}

async function chatInFile(candidate: Candidate, format: TranscriptFormat): Promise<Told> {
  const traces = [...textsIn(await readRecords(candidate.path, "tail"), format)]
    .filter(({ text }) => letters(text) !== "")
    .map(traceOf);
  const marks = traces.slice(-MESSAGES_COMPARED).flatMap((trace) => trace.marks);
  return { candidate, text: traces.map(({ text }) => text).join(""), marks };
}

/** False if the screen shows prompts and the transcript has none of them. */
function agrees(told: Told, own: Chat): boolean {
  return own.prompts.length === 0 || own.prompts.some((prompt) => told.text.includes(prompt));
}

/** The transcript with text that no other has, on this screen and on no other. The lowest on it wins. */
function provedAmong(
  all: readonly Told[],
  eligible: readonly Told[],
  own: Chat,
  rivals: readonly Chat[],
): Told | null {
  let best: { told: Told; at: number } | null = null;
  for (const told of eligible) {
    for (const mark of told.marks) {
      const at = own.text.lastIndexOf(mark);
      if (at <= (best?.at ?? -1)) continue;
      if (![...rivals, ...all].some((other) => other !== told && other.text.includes(mark)))
        best = { told, at };
    }
  }
  return best?.told ?? null;
}

type Verdict = Pick<Located, "conversation" | "unproved">;

interface Memory {
  key: string;
  sinceMs: number;
  /** Set once a look long enough after the last change has been made. */
  settled: Verdict | null;
  /** What the conversation said when the screen was seen to start afresh. */
  left: string | null;
  lostAtMs: number | null;
}

/**
 * Binds a pane to a transcript by its text, for an agent that does not say which one it writes. The screen
 * is captured only around a change of the cue or of a transcript that no pane holds.
 */
export function createScreenProof(
  options: ScreenProofOptions,
): (context: LocateContext, search: Search) => Promise<Verdict> {
  const memories = new Map<string, Memory>();
  const unproved = `ccgram cannot tell yet which conversation this window holds, so its replies are not relayed. ${options.advice}`;

  async function judge(context: LocateContext, search: Search, memory: Memory): Promise<Verdict> {
    const { current } = context;
    const lostAtMs = memory.lostAtMs ?? Date.now();
    memory.lostAtMs = null;
    const screen = await context.screen();
    const own = chatOnScreen(screen, options);
    const { isAtTop } = own;
    const read = (candidates: readonly Candidate[]): Promise<Told[]> =>
      Promise.all(
        candidates
          .filter(({ id }) => id !== current?.id)
          .slice(0, MAX_CANDIDATES)
          .map((other) => chatInFile(other, options.format)),
      );
    const held = current && (await chatInFile({ ...current, modifiedMs: 0, sizeBytes: 0 }, options.format));
    if (isAtTop && own.prompts.length === 0) {
      memory.left = held?.text ?? null;
      return { conversation: current };
    }

    const isPossible = (told: Told): boolean =>
      agrees(told, own) &&
      told.marks.some((mark) => own.text.includes(mark)) &&
      (told === held || !context.isClaimed(told.candidate.id));
    let others = await read(search.recent);
    if (search.all && own.prompts.length > 0 && !(held && agrees(held, own)) && !others.some(isPossible)) {
      others = await read(await search.all());
    }
    const isContested = others.some(isPossible);
    if (isContested) {
      const all = held && held.text !== memory.left ? [held, ...others] : others;
      const rivals = (await context.rivalScreens()).map((rival) => chatOnScreen(rival, options));
      const proved = provedAmong(all, all.filter(isPossible), own, rivals)?.candidate;
      if (proved) return { conversation: { id: proved.id, path: proved.path } };
    }
    if (held ? !isAtTop || agrees(held, own) : own.prompts.length === 0 && !isContested)
      return { conversation: current };
    memory.lostAtMs = lostAtMs;
    const isLasting = (isContested && !search.isWorking) || Date.now() - lostAtMs >= SETTLE_MS;
    return isLasting ? { conversation: null, unproved } : { conversation: current };
  }

  return async (context, search) => {
    const [top] = context.processes;
    const pane = `${top?.pid}:${top?.startedAtMs}`;
    const loose = search.recent.filter(({ id }) => id !== context.current?.id && !context.isClaimed(id));
    const key = JSON.stringify([
      search.cue,
      context.current?.id,
      loose.map((file) => [file.id, file.modifiedMs]),
    ]);
    const memory = memories.get(pane) ?? {
      key,
      sinceMs: Date.now(),
      settled: null,
      left: null,
      lostAtMs: null,
    };
    if (memory.key !== key) Object.assign(memory, { key, sinceMs: Date.now(), settled: null });
    if (memory.settled) return memory.settled;

    const verdict = await judge(context, search, memory);
    if (Date.now() - memory.sinceMs >= SETTLE_MS && (memory.lostAtMs === null || verdict.unproved))
      memory.settled = verdict;
    // Without a pid, panes cannot be told apart, so nothing is remembered.
    if (top?.pid) memories.set(pane, memory);
    if (memories.size > MAX_PANES) memories.delete(memories.keys().next().value ?? "");
    return verdict;
  };
}

/** The files that were written since the pane's agent started. Start times are known only to the second. */
export function writtenSinceStart<T extends DatedFile>(files: readonly T[], context: LocateContext): T[] {
  const sinceMs = (context.processes[0]?.startedAtMs ?? 0) - 2000;
  return files.filter(({ modifiedMs }) => modifiedMs >= sinceMs);
}
