import type { Conversation } from "./locate.js";
import type { AgentState } from "./multiplexer.js";
import type { AgentFacts } from "./transcript.js";

/** What a hook says. The core has already proved that it came from this pane's own agent. */
export interface HookReading {
  /** Left out by hooks that can name a conversation that has ended. */
  conversation?: Conversation;
  state?: AgentState;
  /** A dialog is about to open, for this call. Exactly one hook for each dialog may say so. */
  asks?: { name: string; input: unknown };
  facts?: AgentFacts;
}

export interface HookStatus {
  /** The settings file, or the extension. */
  file: string;
  events: { name: string; installed: boolean }[];
  /** Entries of the original ccgram are there. `install` replaces them and keeps a backup. */
  hasOriginal?: boolean;
}

export interface HookSupport {
  /** Null for an event that says nothing. */
  read(payload: unknown): HookReading | null;
  /** `script` is the absolute path of the spool writer; see `hookCommand`. Idempotent. */
  install(script: string): Promise<HookStatus>;
  uninstall(): Promise<HookStatus>;
  status(script: string): Promise<HookStatus>;
}
