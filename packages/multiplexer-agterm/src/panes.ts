import { createHash } from "node:crypto";
import {
  keyBytes,
  NotWrittenError,
  type AgentState,
  type TargetPane,
  type TerminalInput,
} from "@ccgram/session-core/ports";
import type { Session } from "./tree.js";

export const MAIN_PANE = "left";
const STATES: Record<string, AgentState> = { active: "working", completed: "done", blocked: "blocked" };
/** The request's limit is 1 MiB. This leaves room for the rest of it. */
const MAX_INPUT_BYTES = 1024 * 1024 - 1024;

/** agterm has no lasting name for a split, so it goes by its program: another program is another pane. */
export function splitId(session: Session): string | null {
  if (!(session.hasSplit ?? session.split)) return null;
  const program = JSON.stringify(session.splitForeground ?? []);
  return `split-${createHash("sha256").update(program).digest("hex").slice(0, 20)}`;
}

export function panesOf(session: Session): TargetPane[] {
  const split = splitId(session);
  const splitActive = !!split && !!session.surfaces?.some(({ kind, active }) => kind === "right" && active);

  function pane(id: string, side: "left" | "right"): TargetPane {
    const main = side === "left";
    const argv = main ? session.foreground : session.splitForeground;
    const shellName = main ? session.foregroundShell : session.splitForegroundShell;
    return {
      id,
      active: main !== splitActive,
      pid: null,
      argv: argv?.length ? argv : null,
      ...(shellName && { shellName }),
      cwd: (main ? null : session.splitCwd) ?? session.cwd ?? "",
      title: (main && session.title) || "",
      dead: false,
      // No status proves nothing: agterm's hooks are optional, and typing clears it.
      state: (session.statusPane ?? "left") === side ? (STATES[session.status ?? ""] ?? null) : null,
      conversation: null,
    };
  }
  return [pane(MAIN_PANE, "left"), ...(split ? [pane(split, "right")] : [])];
}

/** What to hand to `session type`, which presses Return for each line ending and adds no paste markers. */
export function payloadOf(input: TerminalInput): string {
  const payload =
    input.type === "key" ? keyBytes(input.key) : input.type === "text" ? input.text : paste(input);
  if (payload.includes("\0")) throw new NotWrittenError("agterm cannot type a NUL byte.");
  if (Buffer.byteLength(JSON.stringify(payload)) > MAX_INPUT_BYTES) {
    throw new NotWrittenError("agterm takes at most 1 MiB at a time.");
  }
  return payload;
}

/**
 * agterm cannot say whether the program wants markers. An agent does, and without them would take a letter for
 * the answer to a dialog or for a vim command. Other programs get them only for text that would act as keys.
 */
function paste({ text, toAgent }: Extract<TerminalInput, { type: "paste" }>): string {
  const inert = text.replaceAll("\x1b", "");
  return (toAgent && inert) || /[\n\r\t]/.test(inert) ? `\x1b[200~${inert}\x1b[201~` : inert;
}
