import { ProtocolError } from "@ccgram/protocol";
import { SerialByKey } from "../scheduling/serial.js";
import type { Discovery } from "../tracking/discovery.js";
import type { Tracker } from "../tracking/tracker.js";

/** An agent holds a conversation from the moment that it is launched on it, long before it says so. */
function holds({ row, terminal }: Tracker, conversationId: string): boolean {
  const { launching, agent } = row.memory;
  return (
    launching?.reopens === conversationId ||
    (agent?.leftAtMs === null && (agent.conversation?.id ?? agent.reopens) === conversationId) ||
    terminal.panes.some((pane) => pane.agent && pane.located.conversation?.id === conversationId)
  );
}

/** Two agents that write to one transcript spoil it, so every launch goes through here. */
export class TwinGuard {
  readonly #serial = new SerialByKey();

  constructor(private readonly discovery: Discovery) {}

  /** Runs `launch` unless the conversation is open. By its end, a session's memory must name what it reopens. */
  run<T>(conversationId: string | undefined, launch: () => Promise<T>): Promise<T> {
    if (conversationId === undefined) return launch();
    return this.#serial.run(conversationId, async () => {
      await this.discovery.refresh();
      const holder = this.discovery.live().find((tracker) => holds(tracker, conversationId));
      if (holder)
        throw new ProtocolError("session_busy", `That conversation is open in "${holder.row.memory.title}".`);
      return launch();
    });
  }
}
