/** The latest of some moments that have passed. One that lies ahead was noted before the clock was set back. */
export function latestPast(...momentsMs: (number | null | undefined)[]): number {
  const nowMs = Date.now();
  return Math.max(0, ...momentsMs.map((momentMs) => (momentMs && momentMs <= nowMs ? momentMs : 0)));
}
