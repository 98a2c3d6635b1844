import { ProtocolError } from "@ccgram/protocol";

const WINDOW_MS = 60_000;

/** Allows each key `limit` calls in any 60 s and throws for the rest. Refused calls do not count. */
export function createRateLimit(limit: number, what: string): (key: string) => void {
  const calls = new Map<string, number[]>();
  return (key) => {
    const now = performance.now();
    const recent = (calls.get(key) ?? []).filter((time) => now - time < WINDOW_MS);
    if (recent.length >= limit) {
      const retryAfterMs = Math.max(1, Math.ceil(recent[0]! + WINDOW_MS - now));
      const wait = `Try again in ${Math.ceil(retryAfterMs / 1000)} s.`;
      throw new ProtocolError("rate_limited", `At most ${limit} ${what} a minute. ${wait}`, { retryAfterMs });
    }
    calls.set(key, [...recent, now]);
  };
}
