import { pinOf, type SessionMemory } from "./memory.js";
import type { PaneObserver } from "./pane.js";

/** The pane that a session belongs to. Focus plays no part once an agent has been seen. */
export function choosePane(panes: readonly PaneObserver[], memory: SessionMemory): PaneObserver | undefined {
  const pinned = panes.find(({ pane }) => pinOf(pane) === memory.pane);
  if (pinned && (pinned.agent || memory.launching || memory.agent?.leftAtMs === null)) return pinned;
  // An agent that was already running beside ours is another conversation: our prompts must not go there.
  const leftAtMs = memory.agent?.leftAtMs ?? 0;
  const successor = panes.find(
    ({ agent, foreground }) => agent && (!pinned || (foreground?.processes[0].startedAtMs ?? 0) >= leftAtMs),
  );
  return successor ?? pinned ?? panes.find(({ pane }) => pane.active) ?? panes[0];
}
