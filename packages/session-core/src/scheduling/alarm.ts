/** One timer that keeps the earliest of the times that it is asked for. */
export class Alarm {
  #timer: NodeJS.Timeout | null = null;
  #dueAt = Infinity;
  #closed = false;

  constructor(private readonly ring: () => void) {}

  within(delayMs: number): void {
    const dueAt = performance.now() + delayMs;
    if (this.#closed || dueAt >= this.#dueAt) return;
    if (this.#timer) clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => {
      this.#dueAt = Infinity;
      this.ring();
    }, delayMs).unref();
  }

  close(): void {
    this.#closed = true;
    if (this.#timer) clearTimeout(this.#timer);
  }
}
