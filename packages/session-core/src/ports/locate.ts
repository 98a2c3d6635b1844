import type { AgentState, NativeConversation } from "./multiplexer.js";
import type { AgentFacts } from "./transcript.js";

export interface ProcessInfo {
  /** Null on a backend without pids. */
  pid: number | null;
  argv: readonly string[];
  /** Epoch milliseconds. */
  startedAtMs: number | null;
}

export interface Conversation {
  id: string;
  /** The transcript, which may not exist yet. */
  path: string;
}

export interface LocateContext {
  /** The agent's top process first, then its own children. */
  processes: readonly ProcessInfo[];
  cwd: string;
  title: string;
  /** One variable of the agent's own environment, where the system shows it. */
  variable(name: string): string | undefined;
  /** From the newest hook of this process. */
  hooked: Conversation | null;
  native: NativeConversation | null;
  /** What was proved earlier for this same process. */
  current: Conversation | null;
  /** Whether another pane has been proved to hold this conversation. */
  isClaimed(conversationId: string): boolean;
  /** Plain text. Costs a capture, so ask only when nothing else proves the binding. */
  screen(): Promise<string>;
  /** The screens of the other panes that run this agent. */
  rivalScreens(): Promise<string[]>;
}

export interface Located {
  /** Only on proof. */
  conversation: Conversation | null;
  /** From a signal that is right in every state: a pid file, a title, our extension. */
  state: AgentState | null;
  /** Set when the agent is conversing and no transcript could be proved to be its own. For the user. */
  unproved?: string;
  facts?: AgentFacts;
  /** Files or folders whose change is a cue to locate again. They need not exist. */
  watch?: readonly string[];
}
