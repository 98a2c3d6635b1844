import { tooManyRequests } from "./refusal.js";
import type { ChatState } from "./model.js";

export interface FloodLimits {
  /** Sends, edits and topic changes. All topics of a forum share them. */
  groupPerMinute: number;
  privatePerMinute: number;
  /** Whether chat actions and drafts are held to 20 in 5 s and 40 in 30 s. */
  limitActions: boolean;
}

export const TELEGRAM_LIMITS: FloodLimits = { groupPerMinute: 20, privatePerMinute: 60, limitActions: true };
export const NO_LIMITS: FloodLimits = {
  groupPerMinute: Infinity,
  privatePerMinute: Infinity,
  limitActions: false,
};

/** Spends from a chat's budgets, or throws a 429 that says when enough will be free. */
export interface Flood {
  send(chat: ChatState, count?: number): void;
  action(chat: ChatState): void;
}

export function createFlood(limits: FloodLimits, clock: () => number): Flood {
  const spent = new Map<string, number[]>();

  function spend(key: string, count: number, windows: { calls: number; ms: number }[]): void {
    const times = spent.get(key) ?? [];
    const now = clock();
    for (const { calls, ms } of windows) {
      const mustExpire = times[times.length + count - calls - 1];
      if (mustExpire !== undefined && mustExpire + ms > now) {
        throw tooManyRequests(Math.ceil((mustExpire + ms - now) / 1000));
      }
    }
    times.push(...Array.from({ length: count }, () => now));
    spent.set(key, times);
  }

  return {
    send(chat, count = 1) {
      const calls = chat.type === "private" ? limits.privatePerMinute : limits.groupPerMinute;
      spend(`send ${chat.id}`, count, [{ calls, ms: 60_000 }]);
    },
    action(chat) {
      if (!limits.limitActions) return;
      spend(`action ${chat.id}`, 1, [
        { calls: 40, ms: 30_000 },
        { calls: 20, ms: 5000 },
      ]);
    },
  };
}
