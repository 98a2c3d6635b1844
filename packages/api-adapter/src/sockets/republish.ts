import type { Session } from "@ccgram/protocol";
import type { CoreEvent, Sessions } from "@ccgram/session-core";

export type EventSource = Pick<Sessions, "subscribe" | "list" | "history">;

const keyOf = (conversation: Session["conversation"] | undefined): string | null =>
  conversation ? `${conversation.historyGeneration} ${conversation.id}` : null;

/**
 * The core's events, with the newest page of messages again after each change of conversation or generation.
 * A client drops its cache then, which may already hold the first messages of what is new.
 */
export function subscribeWithRepublishing(
  sessions: EventSource,
  listener: (event: CoreEvent) => void,
): () => void {
  const conversations = new Map<string, string | null>();
  /** Live messages wait here for the older ones. */
  const held = new Map<string, CoreEvent[]>();
  let stopped = false;

  async function republish(sessionId: string): Promise<void> {
    const waiting = held.get(sessionId)?.slice() ?? [];
    held.set(sessionId, waiting);
    // A transcript that cannot be read shows in the session's status.
    const page = await sessions.history(sessionId).catch(() => null);
    if (stopped || held.get(sessionId) !== waiting) return;
    held.delete(sessionId);
    for (const data of page?.messages ?? []) listener({ type: "message.upsert", sessionId, data });
    waiting.forEach(listener);
  }

  const unsubscribe = sessions.subscribe((event) => {
    const { sessionId } = event;
    if (event.type === "message.upsert" && held.has(sessionId)) return void held.get(sessionId)?.push(event);
    listener(event);
    if (event.type === "session.removed") conversations.delete(sessionId);
    if (event.type !== "session.snapshot" && event.type !== "session.updated") return;
    if (event.data.conversation === undefined) return;
    const key = keyOf(event.data.conversation);
    if (key !== null && key !== conversations.get(sessionId)) void republish(sessionId);
    conversations.set(sessionId, key);
  });
  void sessions.list().then(
    (known) => {
      for (const { id, conversation } of known)
        if (!conversations.has(id)) conversations.set(id, keyOf(conversation));
    },
    // Then each session is published once more than it need be.
    () => {},
  );

  return () => {
    stopped = true;
    unsubscribe();
  };
}
