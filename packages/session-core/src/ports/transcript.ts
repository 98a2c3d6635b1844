import type { ContextUse, Diff, Json, NoticeLevel, Task } from "@ccgram/protocol";

export interface ToolCall {
  type: "tool";
  toolCallId: string;
  name: string;
  input: unknown;
  /** Defaults to the input's command, path, query or pattern, else the name. */
  title?: string;
  diff?: Diff;
}

export type EntryPart =
  | { type: "text" | "thinking"; text: string }
  | { type: "notice"; level: NoticeLevel; text: string }
  | ToolCall;

/** What is known about a running agent. A key that is left out keeps its value. */
export interface AgentFacts {
  model?: string;
  context?: ContextUse;
  /** For an agent that tells the size of its window apart from the tokens in use. */
  contextLimitTokens?: number;
  mode?: string;
  tasks?: Task[];
  remoteControlUrl?: string | null;
}

export type TurnOutcome = "completed" | "interrupted" | "failed";

export interface MessageEntry {
  type: "message";
  /** The record's native id; null stands for its byte offset. A key seen before gains these parts. */
  key: string | null;
  role: "user" | "agent";
  time: string | null;
  /** `final_answer` on the text that ends a turn. */
  phase?: string;
  parts: EntryPart[];
}

export interface ToolResultEntry {
  type: "tool_result";
  toolCallId: string;
  failed: boolean;
  /** The user said no. */
  declined?: true;
  output: string;
  diff?: Diff;
}

/** Entries only ever add: a reader gives each thing that the user saw exactly once. */
export type Entry =
  | MessageEntry
  | ToolResultEntry
  | { type: "turn_end"; outcome: TurnOutcome }
  | { type: "facts"; facts: AgentFacts }
  | { type: "subagent"; id: string; description: string; running: boolean };

export interface RecordReading {
  entries: Entry[];
  /** Handed to the next record, and stored in cursors, so keep it small. Left out: unchanged. */
  state?: Json;
}

/** Turns one agent's JSON lines into entries. Pure, and never throws on an unknown shape. */
export interface TranscriptFormat {
  /** `state` is null at the start of the file and at a restart point. */
  read(record: unknown, state: Json): RecordReading;
  /**
   * For a format with state, or with keys that repeat: whether reading from this record with a null state
   * gives the same entries as reading from the start. History is paged backwards from such records, so they
   * must be frequent. Left out: every record is one.
   */
  isRestartPoint?(record: unknown): boolean;
  /** Nothing in the file marks a completed turn, so the core ends one when the agent has become idle. */
  readonly leavesTurnsOpen?: boolean;
}
