/** Runs jobs one after another. */
export class Serial {
  #tail: Promise<unknown> = Promise.resolve();

  run<T>(job: () => T | Promise<T>): Promise<T> {
    const result = this.#tail.then(job);
    this.#tail = result.catch(() => {});
    return result;
  }
}

/** Runs jobs that share a key one after another. */
export class SerialByKey {
  readonly #tails = new Map<string, Promise<unknown>>();

  run<T>(key: string, job: () => Promise<T>): Promise<T> {
    const result = (this.#tails.get(key) ?? Promise.resolve()).then(job);
    const tail = result
      .catch(() => {})
      .then(() => {
        if (this.#tails.get(key) === tail) this.#tails.delete(key);
      });
    this.#tails.set(key, tail);
    return result;
  }

  async idle(): Promise<void> {
    await Promise.all(this.#tails.values());
  }
}

/** Runs one job at a time. Calls made while a run waits to start share it, so each caller gets a run that began after its call. */
export function coalesced<T>(job: () => Promise<T>): () => Promise<T> {
  const serial = new Serial();
  let waiting: Promise<T> | null = null;
  return () =>
    (waiting ??= serial.run(() => {
      waiting = null;
      return job();
    }));
}
