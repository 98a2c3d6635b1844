/** In the order in which they are served. `answer` is what the user has just asked for. */
export const PRIORITIES = ["request", "answer", "reply", "tool", "status"] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Telegram's minute, and a second for the time that a call takes to get there. */
const WINDOW_MS = 61_000;

/**
 * Shares of a minute's calls. Up to `burst` they go at once; from there to `ceiling` they are spread over
 * what is left of the minute. The rest is kept for what matters more.
 */
const SHARES: Record<Priority, { burst: number; ceiling: number }> = {
  request: { burst: 1, ceiling: 1 },
  answer: { burst: 0.85, ceiling: 0.9 },
  reply: { burst: 0.65, ceiling: 0.8 },
  tool: { burst: 0.25, ceiling: 0.4 },
  status: { burst: 0.25, ceiling: 0.4 },
};

/** When the next call may go, given the ascending times of earlier ones. */
export function nextCallAt(spent: readonly number[], limit: number, priority: Priority, now: number): number {
  const recent = stillCounted(spent, now);
  const burst = Math.max(1, Math.floor(limit * SHARES[priority].burst));
  const ceiling = Math.max(1, Math.floor(limit * SHARES[priority].ceiling));
  if (recent.length < burst) return now;
  const oldestLeavesAt = (recent[0] ?? now) + WINDOW_MS;
  if (recent.length >= ceiling) return oldestLeavesAt;
  const latest = recent.at(-1) ?? now;
  return latest + (oldestLeavesAt - latest) / (ceiling - recent.length + 1);
}

export function stillCounted(spent: readonly number[], now: number): number[] {
  return spent.filter((time) => time + WINDOW_MS > now);
}
