import type { Message } from "@ccgram/protocol";

/** Some transcripts round their times down to the second. */
export const roundingOf = (atMs: number): number => (atMs % 1000 === 0 ? 1000 : 0);

/** Whether a message was surely written before this moment. False for one without a time. */
export function predates({ time }: Pick<Message, "time">, momentMs: number): boolean {
  const atMs = Date.parse(time ?? "");
  return atMs + roundingOf(atMs) < momentMs;
}
