/** From about 0.2 s up to 10 s, spread so that clients of a restarted server do not return at once. */
export function backoffMs(failures: number): number {
  return Math.min(250 * 2 ** failures, 10_000) * (0.5 + Math.random() / 2);
}
