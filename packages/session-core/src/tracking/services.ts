import type { Deliveries } from "../actions/deliveries.js";
import type { EventHub } from "../events/hub.js";
import type { Journal } from "../feed/journal.js";
import type { Conversation, Logger, Multiplexer, PaneRef, Provider } from "../ports/index.js";
import type { Foreground } from "../processes/foreground.js";
import type { ProcessTable } from "../processes/table.js";
import type { SessionRows } from "./rows.js";

/** What every tracked session shares. */
export interface Services {
  multiplexer: Multiplexer;
  providers: readonly Provider[];
  hub: EventHub;
  journal: Journal;
  deliveries: Deliveries;
  rows: SessionRows;
  logger: Logger;
  hostName: string;
  processes(): Promise<ProcessTable>;
  /** Whether the pane with this key is a live session's own. */
  isPinned(paneKey: string): boolean;
  isClaimed(conversationId: string, asker: PaneRef): boolean;
  rivalScreens(provider: string, asker: PaneRef): Promise<string[]>;
  /** The conversations that this agent's hooks named while the daemon was down, oldest first. */
  missedConversations(agent: Foreground): { conversation: Conversation; atMs: number }[];
  onTurn(sessionId: string, event: "started" | "ended" | "gone"): void;
}
