import type { History, Message } from "@ccgram/protocol";
import type { Client } from "./client.js";
import type { ApiError } from "./errors.js";
import { createLoader, type Loader } from "./loader.js";
import { createTimeline, type Timeline } from "./timeline.js";

export interface LiveConversation {
  /** Oldest first. A new array after every change; unchanged messages keep their identity. */
  readonly messages: readonly Message[];
  /** False until the first page has arrived. */
  readonly loaded: boolean;
  readonly hasOlder: boolean;
  /** Why the newest page could not be loaded. Loading is retried unless the session is unknown. */
  readonly error: ApiError | null;
  loadOlder(): Promise<void>;
  close(): void;
}

export interface ConversationOptions {
  onChange(): void;
  /** Messages in a page, 1 to 200. 50 by default. */
  pageSize?: number;
}

const NO_MESSAGES: readonly Message[] = [];

export function openConversation(
  client: Client,
  sessionId: string,
  options: ConversationOptions,
  onClose: () => void,
): { view: LiveConversation; loader: Loader<Message> } {
  const limit = options.pageSize;
  let timeline: Timeline | undefined;
  let error: ApiError | null = null;
  let loadingOlder: Promise<void> | undefined;
  let closed = false;

  const loader = createLoader<History, Message>({
    load: () => client.history(sessionId, { limit }),
    reset: (page) => (timeline = createTimeline(page)),
    apply: (message) => timeline?.upsert(message),
    settled(failure) {
      error = failure;
      options.onChange();
    },
  });

  async function loadOlder(): Promise<void> {
    const target = timeline;
    if (!target?.prevCursor) return;
    target.prepend(await client.history(sessionId, { limit, before: target.prevCursor }));
    if (!closed) options.onChange();
  }

  const view: LiveConversation = {
    get messages() {
      return timeline?.messages ?? NO_MESSAGES;
    },
    get loaded() {
      return timeline !== undefined;
    },
    get hasOlder() {
      return Boolean(timeline?.prevCursor);
    },
    get error() {
      return error;
    },
    loadOlder: () => (loadingOlder ??= loadOlder().finally(() => (loadingOlder = undefined))),
    close() {
      closed = true;
      loader.close();
      onClose();
    },
  };
  return { view, loader };
}
