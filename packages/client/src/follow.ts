import type { DurableFrame, Message, Session } from "@ccgram/protocol";
import type { Client } from "./client.js";
import { openConversation, type ConversationOptions, type LiveConversation } from "./conversation.js";
import type { ApiError } from "./errors.js";
import { createLoader, type Loader } from "./loader.js";
import type { Connection, Stream } from "./stream.js";

export interface FollowListener {
  /** `connection`, `sessions`, `loaded` or `error` may have changed. */
  onChange?(): void;
  /** Every event, after it was applied. */
  onEvent?(event: DurableFrame): void;
}

export interface LiveSessions extends Stream {
  readonly connection: Connection;
  /** A new array after every change; unchanged sessions keep their identity. */
  readonly sessions: readonly Session[];
  /** False until the first list has arrived. */
  readonly loaded: boolean;
  /** Why the list could not be loaded. Loading is retried. */
  readonly error: ApiError | null;
  /** Follows a session's messages, across `/clear`, reconnections and restarts of the server. */
  conversation(sessionId: string, options: ConversationOptions): LiveConversation;
}

/** What an event makes of a session; undefined if it is gone or was never seen whole. */
function sessionAfter(session: Session | undefined, event: DurableFrame): Session | undefined {
  switch (event.type) {
    case "session.snapshot":
      return event.data;
    case "session.updated":
      return session || event.data.id ? ({ ...session, ...event.data } as Session) : undefined;
    case "session.removed":
      return undefined;
    case "request.opened":
    case "request.updated":
    case "request.closed": {
      if (!session) return undefined;
      const id = event.type === "request.closed" ? event.data.requestId : event.data.id;
      const others = session.openRequests.filter((request) => request.id !== id);
      return { ...session, openRequests: event.type === "request.closed" ? others : [...others, event.data] };
    }
    default:
      return session;
  }
}

const conversationKey = (session: Session | undefined): string =>
  `${session?.conversation?.id}/${session?.conversation?.historyGeneration}`;

/** Keeps a copy of the server's sessions up to date over one stream. */
export function followSessions(client: Client, listener: FollowListener = {}): LiveSessions {
  const conversations = new Map<Loader<Message>, string>();
  let byId = new Map<string, Session>();
  let snapshot: readonly Session[] | undefined;
  let connection: Connection = "connecting";
  let error: ApiError | null = null;
  let loaded = false;
  let synced = false;

  const followersOf = (sessionId: string): Loader<Message>[] =>
    [...conversations].filter(([, id]) => id === sessionId).map(([loader]) => loader);

  const list = createLoader<Session[], DurableFrame>({
    load: () => client.sessions({ refresh: false }),
    reset(sessions) {
      byId = new Map(sessions.map((session) => [session.id, session]));
      snapshot = undefined;
      loaded = true;
      // Only now, so that a later change of conversation is always seen as one.
      synced = true;
      for (const loader of conversations.keys()) loader.reload();
    },
    apply(event) {
      const before = byId.get(event.sessionId);
      const after = sessionAfter(before, event);
      if (after === before) return;
      snapshot = undefined;
      if (!after) return void byId.delete(event.sessionId);
      byId.set(after.id, after);
      if (conversationKey(after) === conversationKey(before)) return;
      for (const loader of followersOf(after.id)) loader.reload();
    },
    settled(failure) {
      error = failure;
      listener.onChange?.();
    },
  });

  const stream = client.stream({
    onResync() {
      synced = false;
      for (const loader of conversations.keys()) loader.close();
      list.reload();
    },
    onEvent(event) {
      if (event.type !== "message.upsert") list.push(event);
      else for (const loader of followersOf(event.sessionId)) loader.push(event.data);
      listener.onEvent?.(event);
    },
    onConnection(next) {
      connection = next;
      listener.onChange?.();
    },
  });

  return {
    ...stream,
    get connection() {
      return connection;
    },
    get sessions() {
      return (snapshot ??= [...byId.values()]);
    },
    get loaded() {
      return loaded;
    },
    get error() {
      return error;
    },
    conversation(sessionId, options) {
      const { view, loader } = openConversation(client, sessionId, options, () =>
        conversations.delete(loader),
      );
      conversations.set(loader, sessionId);
      if (synced) loader.reload();
      return view;
    },
    close() {
      stream.close();
      list.close();
      for (const loader of conversations.keys()) loader.close();
    },
  };
}
