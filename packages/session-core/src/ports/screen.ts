import type { RequestBody, RequestOption, ToolPart } from "@ccgram/protocol";
import type { AgentFacts } from "./transcript.js";

export interface Dialog {
  /** `prompt` is anything that is not one of the other three; without options it gets a key pad. */
  kind: "permission" | "question" | "plan" | "prompt";
  /** Differs between dialogs, but survives a moved cursor, a ticked box and a resize. From the screen alone. */
  identity: string;
  /** The whole dialog as plain text. */
  text: string;
  question: string;
  /** Only real choices: the row that opens a text field is `freeText`. */
  options: RequestOption[];
  multiSelect: boolean;
  freeText: boolean;
  step: { index: number; count: number } | null;
  /** False for a mere guess, or a question that the agent does not wait for. */
  blocking: boolean;
  body: RequestBody | null;
  /** The call that it asks about, when the transcript or a hook has shown it. */
  tool: { toolCallId: string | null; name: string; input: unknown } | null;
}

export interface ScreenReading {
  /** Null when the screen is not recognised. */
  state: "idle" | "working" | null;
  /** The agent's own status line. */
  detail: string | null;
  dialog: Dialog | null;
  /** What stands in the input box: empty for a placeholder, null when no box is seen. */
  draft: string | null;
  facts: AgentFacts;
}

/** What helps to show the whole command, diff or plan behind a dialog. */
export interface DialogEvidence {
  /** Calls in the transcript that have no result yet, oldest first. */
  runningTools: readonly ToolPart[];
  /** The latest calls whatever their status, oldest first. */
  recentTools: readonly ToolPart[];
  lastReply: string | null;
  asks: { name: string; input: unknown } | null;
}

/** The reading of a screen that says nothing. */
export const UNRECOGNISED: Readonly<ScreenReading> = {
  state: null,
  detail: null,
  dialog: null,
  draft: null,
  facts: {},
};

/** A blocking dialog that only a key pad can answer, unless `fields` say more. */
export function dialogOf(fields: Pick<Dialog, "identity" | "text" | "question"> & Partial<Dialog>): Dialog {
  return {
    kind: "prompt",
    options: [],
    multiSelect: false,
    freeText: false,
    step: null,
    blocking: true,
    body: null,
    tool: null,
    ...fields,
  };
}
