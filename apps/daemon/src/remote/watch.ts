import { followSessions, type Client } from "@ccgram/client";
import type { Message, Session } from "@ccgram/protocol";

export interface SessionWatch {
  /** Undefined once the session is gone. */
  session(): Session | undefined;
  messages(): readonly Message[];
  /** Resolves to true once `condition` holds, or to false after `timeoutMs`. One wait at a time. */
  until(condition: () => boolean, timeoutMs?: number): Promise<boolean>;
  close(): void;
}

/** One session and its messages, kept current across restarts of the daemon. Resolves once both have loaded. */
export async function watchSession(
  client: Client,
  sessionId: string,
  pageSize?: number,
): Promise<SessionWatch> {
  let check = (): void => {};
  const live = followSessions(client, { onChange: () => check() });
  const conversation = live.conversation(sessionId, { onChange: () => check(), pageSize });
  const watch: SessionWatch = {
    session: () => live.sessions.find(({ id }) => id === sessionId),
    messages: () => conversation.messages,
    until: (condition, timeoutMs) =>
      new Promise((resolve) => {
        const timer = timeoutMs === undefined ? undefined : setTimeout(() => finish(false), timeoutMs);
        function finish(held: boolean): void {
          clearTimeout(timer);
          check = () => {};
          resolve(held);
        }
        check = () => {
          if (condition()) finish(true);
        };
        check();
      }),
    close: () => live.close(),
  };
  await watch.until(() => conversation.loaded || (conversation.error ?? live.error) !== null);
  if (conversation.loaded) return watch;
  live.close();
  throw conversation.error ?? live.error!;
}
