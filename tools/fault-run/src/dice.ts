import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

/** Seeded choices. Each actor has its own, so that what it does never depends on the others' timing. */
export class Dice {
  private readonly name: string;
  private throws = 0;

  constructor(seed: number, actor: string) {
    this.name = `${seed}/${actor}`;
  }

  /** A whole number from 0 up to, but without, `limit`. */
  below(limit: number): number {
    return createHash("sha256").update(`${this.name}/${this.throws++}`).digest().readUInt32BE() % limit;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }

  pause(longestMs: number): Promise<void> {
    return sleep(this.below(longestMs));
  }
}
