import type { History, Message } from "@ccgram/protocol";

/** A conversation's loaded messages in order, merged by revision from history pages and live upserts. */
export interface Timeline {
  readonly prevCursor: string | null;
  /** A new array after every change. */
  readonly messages: readonly Message[];
  upsert(message: Message): void;
  prepend(page: History): void;
}

const timeOf = (message: Message | undefined): number => Date.parse(message?.time ?? "");

export function createTimeline(newest: History): Timeline {
  // Also holds messages older than every loaded page, whose place is not known yet.
  const latest = new Map(newest.messages.map((message) => [message.id, message]));
  const pageRevisions = new Map(newest.messages.map(({ id, revision }) => [id, revision]));
  const pageStartMs = timeOf(newest.messages[0]);
  let order = new Set(latest.keys());
  let prevCursor = newest.prevCursor;
  let snapshot: readonly Message[] | undefined;
  // Appended, although their time does not show that they are newer than the first page.
  let doubtful: string[] = [];

  function merge(message: Message): void {
    if (message.revision <= (latest.get(message.id)?.revision ?? 0)) return;
    latest.set(message.id, message);
    snapshot = undefined;
  }

  return {
    get prevCursor() {
      return prevCursor;
    },
    get messages() {
      return (snapshot ??= Array.from(order, (id) => latest.get(id)!));
    },
    upsert(message) {
      if (newest.conversation !== null && message.conversationId !== newest.conversation) return;
      merge(message);
      if (message.revision <= (pageRevisions.get(message.id) ?? 0) && doubtful.length > 0) {
        // The stream is still behind the page, so what it brought earlier belongs before the page.
        for (const id of doubtful) order.delete(id);
        doubtful = [];
        snapshot = undefined;
      }
      if (order.has(message.id)) return;
      if (prevCursor !== null) {
        if (timeOf(message) < pageStartMs) return;
        if (!(timeOf(message) > pageStartMs)) doubtful.push(message.id);
      }
      order.add(message.id);
      snapshot = undefined;
    },
    prepend(page) {
      page.messages.forEach(merge);
      const older = new Set(page.messages.map(({ id }) => id));
      doubtful = doubtful.filter((id) => !older.has(id));
      order = new Set([...older, ...order]);
      prevCursor = page.prevCursor;
      snapshot = undefined;
    },
  };
}
