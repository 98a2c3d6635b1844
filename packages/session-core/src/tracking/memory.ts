import type { Json } from "@ccgram/protocol";
import { ulid } from "ulid";
import type { Conversation, TargetPane } from "../ports/index.js";
import type { RememberedRequest } from "../requests/open-requests.js";

/** The agent that runs in a session's pane, or that last did. */
export interface AgentMemory {
  provider: string;
  /** Its foreground's identity. Empty for a launch that never came up. */
  identity: string;
  yolo: boolean;
  cwd: string;
  conversation: Conversation | null;
  /** The id of the conversation that it was launched on, which stands in until `conversation` is known. */
  reopens?: string | undefined;
  hooked: Conversation | null;
  leftAtMs: number | null;
}

/** What a session must still know after a restart. */
export interface SessionMemory {
  /** The target's key as the backend spells it. */
  key: string;
  /** The `pinOf` the session's own pane. */
  pane: string | null;
  title: string;
  /** The name of a target that the pane has moved into. The session keeps its title until that name changes. */
  foundName?: string | undefined;
  cwd: string;
  scope: "adopted" | "created" | "available";
  bindingVersion: number;
  binding: string;
  /** What an agent wrote before this was written out of ccgram's sight. */
  watchedSinceMs: number;
  agent: AgentMemory | null;
  /** A launch that has not come to the foreground yet. */
  launching: { provider: string; yolo: boolean; reopens: string | undefined; atMs: number } | null;
  /** The prompt that is being typed. It stays if a crash or a failure may have left it in the input box. */
  unentered?: string | undefined;
  shell: Json;
  requests: RememberedRequest[];
}

export interface SessionRow {
  id: string;
  target: string | null;
  gone: boolean;
  memory: SessionMemory;
}

export const newSessionId = (): string => `s_${ulid()}`;
export const foldKey = (key: string): string => key.toLowerCase();
export const pinOf = (pane: TargetPane): string => pane.key ?? pane.id;

/** A guest's pane has moved into another session's target. It has that pane alone, and no say over the target. */
export const isGuest = (row: SessionRow): boolean => !row.gone && row.target === null;

export function blankRow(id: string, watchedSinceMs: number): SessionRow {
  return {
    id,
    target: null,
    gone: false,
    memory: {
      key: "",
      pane: null,
      title: "",
      cwd: "",
      scope: "available",
      bindingVersion: 0,
      binding: "",
      watchedSinceMs,
      agent: null,
      launching: null,
      shell: null,
      requests: [],
    },
  };
}
