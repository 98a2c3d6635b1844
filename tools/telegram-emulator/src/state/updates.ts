import { Refusal } from "./refusal.js";

interface Poll {
  offset?: number | undefined;
  limit: number;
  timeout: number;
  allowed_updates?: string[] | undefined;
}

type QueuedUpdate = { update_id: number } & Record<string, unknown>;

export interface UpdateQueue {
  /** Queues an update, unless the bot has not asked for its kind. */
  push(kind: string, payload: object): void;
  poll(request: Poll, hangUp: AbortSignal): Promise<QueuedUpdate[]>;
  /** Updates that no `getUpdates` has acknowledged yet. */
  pending(): QueuedUpdate[];
  dropPending(): void;
  isPolling(): boolean;
  /** Ends the waiting `getUpdates` with a 409, as a second poller does. */
  conflict(reason?: string): void;
  /** Telegram does this after a week without updates. */
  restartIdsAt(id: number): void;
}

const OPT_IN = ["chat_member", "message_reaction", "message_reaction_count"];
const OTHER_POLLER =
  "terminated by other getUpdates request; make sure that only one bot instance is running";
const MAX_POLL_SECONDS = 50;
const lifetimeMs = (kind: string): number => (kind === "callback_query" ? 150_000 : 24 * 3_600_000);

export function createUpdateQueue(clock: () => number): UpdateQueue {
  let queue: { update: QueuedUpdate; expiresAtMs: number }[] = [];
  let nextId = 700_001;
  let allowed: string[] = [];
  let waiting: ((refusal?: Refusal) => void) | undefined;

  function pending(): QueuedUpdate[] {
    queue = queue.filter(({ expiresAtMs }) => expiresAtMs > clock());
    return queue.map(({ update }) => update);
  }

  const conflict = (reason = OTHER_POLLER): void => waiting?.(new Refusal(409, `Conflict: ${reason}`));

  const wait = (seconds: number, hangUp: AbortSignal): Promise<void> =>
    new Promise((resolve, reject) => {
      const wake = (): void => settle();
      const timer = setTimeout(wake, seconds * 1000);
      function settle(refusal?: Refusal): void {
        clearTimeout(timer);
        hangUp.removeEventListener("abort", wake);
        waiting = undefined;
        if (refusal) reject(refusal);
        else resolve();
      }
      hangUp.addEventListener("abort", wake);
      waiting = settle;
    });

  return {
    push(kind, payload) {
      if (allowed.length > 0 ? !allowed.includes(kind) : OPT_IN.includes(kind)) return;
      queue.push({
        update: { update_id: nextId++, [kind]: payload },
        expiresAtMs: clock() + lifetimeMs(kind),
      });
      waiting?.();
    },
    async poll({ offset = 0, limit, timeout, allowed_updates }, hangUp) {
      conflict();
      allowed = allowed_updates ?? allowed;
      // An offset beyond any id given out, left over from before the ids restarted, confirms nothing.
      if (offset < 0) queue = queue.slice(offset);
      else if (offset <= nextId) queue = queue.filter(({ update }) => update.update_id >= offset);
      if (pending().length === 0 && timeout > 0 && !hangUp.aborted)
        await wait(Math.min(timeout, MAX_POLL_SECONDS), hangUp);
      return pending().slice(0, Math.min(Math.max(limit, 1), 100));
    },
    pending,
    dropPending: () => void (queue = []),
    isPolling: () => waiting !== undefined,
    conflict,
    restartIdsAt: (id) => void (nextId = id),
  };
}
