import type { BotApi, Call } from "../bot-api/api.js";
import { BotApiError, failedWith } from "../bot-api/errors.js";
import { isPrivate, type Place } from "../place.js";
import { nextCallAt, PRIORITIES, stillCounted, type Priority } from "./budget.js";

export interface TurnOptions {
  /** Defaults to `answer`. */
  priority?: Priority;
  /** A waiting turn of this place with the same key is replaced, and shares the new one's result. */
  collapse?: string;
  /** How often to try when Telegram may have acted but did not say so. Defaults to no end. */
  attempts?: number;
}

/** Spends each chat's budget of sends and edits. */
export interface Scheduler {
  /**
   * Runs `work` when the chat has budget for one call, so it can decide what to send at the last moment. A turn
   * that calls nothing costs nothing. After a 429 or a network failure `work` runs again.
   */
  turn<T>(place: Place, options: TurnOptions, work: (call: Call) => Promise<T>): Promise<T>;
  /** Whether a call of this priority would have to wait. */
  isShort(place: Place, priority: Priority): boolean;
  /** Rejects the waiting turns of these priorities, now and from now on. */
  refuse(priorities: readonly Priority[]): void;
}

interface Turn {
  place: Place;
  priority: Priority;
  collapse: string | undefined;
  attemptsLeft: number;
  failures: number;
  notBefore: number;
  running: boolean;
  work(call: Call): Promise<unknown>;
  waiters: { resolve: (value: unknown) => void; reject: (error: unknown) => void }[];
}

interface ChatQueue {
  limit: number;
  turns: Turn[];
  spent: number[];
  pausedUntil: number;
  timer?: NodeJS.Timeout;
}

const LONGEST_RETRY_MS = 3000;
const MAX_IN_FLIGHT = 4;

export function createScheduler(
  api: BotApi,
  sendsPerMinute: number,
  onFailure: (place: Place, error: BotApiError) => void,
): Scheduler {
  const chats = new Map<number, ChatQueue>();
  const refused = new Set<Priority>();

  function queueOf(place: Place): ChatQueue {
    const limit = sendsPerMinute * (isPrivate(place) ? 3 : 1);
    const chat = chats.get(place.chatId) ?? { limit, turns: [], spent: [], pausedUntil: 0 };
    chats.set(place.chatId, chat);
    return chat;
  }

  const budgetAt = (chat: ChatQueue, priority: Priority, now: number): number =>
    Math.max(chat.pausedUntil, nextCallAt(chat.spent, chat.limit, priority, now));

  function advance(chat: ChatQueue): void {
    clearTimeout(chat.timer);
    for (const turn of chat.turns.filter((each) => !each.running && refused.has(each.priority))) {
      finish(chat, turn).forEach(({ reject }) =>
        reject(new BotApiError("stopped", "send", "ccgram is stopping")),
      );
    }
    const now = performance.now();
    let wakeAt = Infinity;
    for (const priority of PRIORITIES) {
      // Only the first turn of a topic may run, which keeps order and lets topics take turns.
      const threads = new Set<number>();
      for (const turn of chat.turns.filter((each) => each.priority === priority)) {
        if (threads.has(turn.place.threadId)) continue;
        threads.add(turn.place.threadId);
        if (turn.running) continue;
        const inFlight = chat.turns.filter((each) => each.running).length;
        if (inFlight >= MAX_IN_FLIGHT && priority !== "request") break;
        const at = Math.max(turn.notBefore, budgetAt(chat, priority, now));
        if (at <= now) void run(chat, turn, now);
        else wakeAt = Math.min(wakeAt, at);
      }
    }
    if (wakeAt < Infinity) chat.timer = setTimeout(() => advance(chat), Math.ceil(wakeAt - now));
  }

  function finish(chat: ChatQueue, turn: Turn): Turn["waiters"] {
    chat.turns = chat.turns.filter((each) => each !== turn);
    return turn.waiters;
  }

  async function run(chat: ChatQueue, turn: Turn, startedAt: number): Promise<void> {
    turn.running = true;
    chat.spent = [...stillCounted(chat.spent, startedAt), startedAt];
    let calls = 0;
    const call: Call = async (method, payload, options) => {
      const result = await api.call(method, payload, options).catch((error: unknown) => {
        if (failedWith(error, "not_modified")) calls += 1;
        throw error;
      });
      calls += 1;
      return result;
    };
    try {
      // Not before `advance` has finished its round.
      await Promise.resolve();
      const result = await turn.work(call);
      finish(chat, turn).forEach(({ resolve }) => resolve(result));
    } catch (error) {
      if (failedWith(error, "throttled")) {
        chat.pausedUntil = performance.now() + (error.details.retryAfterMs ?? 1000);
      } else if (
        failedWith(error, "unreachable") ||
        (failedWith(error, "unconfirmed") && --turn.attemptsLeft > 0)
      ) {
        turn.notBefore = startedAt + Math.min(LONGEST_RETRY_MS, 250 * 2 ** turn.failures++);
      } else {
        if (error instanceof BotApiError) onFailure(turn.place, error);
        finish(chat, turn).forEach(({ reject }) => reject(error));
      }
    }
    // The reservation gives way to what was really spent.
    const reservation = chat.spent.indexOf(startedAt);
    if (reservation >= 0) chat.spent.splice(reservation, 1);
    chat.spent.push(...Array<number>(calls).fill(performance.now()));
    turn.running = false;
    advance(chat);
  }

  return {
    turn<T>(place: Place, options: TurnOptions, work: (call: Call) => Promise<T>) {
      const { priority = "answer", collapse, attempts = Infinity } = options;
      const chat = queueOf(place);
      return new Promise<T>((resolve, reject) => {
        const waiter = { resolve: resolve as (value: unknown) => void, reject };
        const replaced = chat.turns.find(
          (turn) =>
            collapse && turn.collapse === collapse && turn.place.threadId === place.threadId && !turn.running,
        );
        if (replaced) {
          Object.assign(replaced, { work, priority }).waiters.push(waiter);
        } else {
          const fresh = { attemptsLeft: attempts, failures: 0, notBefore: 0, running: false };
          chat.turns.push({ place, priority, collapse, work, waiters: [waiter], ...fresh });
        }
        advance(chat);
      });
    },
    isShort(place, priority) {
      const now = performance.now();
      return budgetAt(queueOf(place), priority, now) > now;
    },
    refuse(priorities) {
      for (const priority of priorities) refused.add(priority);
      for (const chat of chats.values()) advance(chat);
    },
  };
}
