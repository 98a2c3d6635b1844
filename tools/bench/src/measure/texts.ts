import { now, waitFor } from "@ccgram/agent-lab";

/** Notes when a text first passes in a stream. */
export function nextText(text: string): {
  see(this: void, piece: string): void;
  arrival(this: void): Promise<number>;
} {
  let atMs: number | undefined;
  let rest = "";
  return {
    see(piece) {
      if ((rest + piece).includes(text)) atMs ??= now();
      rest = piece.slice(-text.length);
    },
    arrival: () => waitFor(`"${text}"`, () => atMs),
  };
}
