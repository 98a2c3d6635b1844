import type { Logger } from "../ports/index.js";
import type { CoreEvent } from "../sessions.js";

type Listener = (event: CoreEvent) => void | Promise<void>;

export class EventHub {
  readonly #listeners = new Set<{ listener: Listener }>();
  readonly #waiting: CoreEvent[] = [];
  readonly #inFlight = new Set<Promise<void>>();
  #dispatching = false;

  constructor(private readonly logger: Logger) {}

  subscribe(listener: Listener): () => void {
    const subscription = { listener };
    this.#listeners.add(subscription);
    return () => void this.#listeners.delete(subscription);
  }

  /** An event that a listener causes waits its turn, so that every listener sees one order. */
  publish(event: CoreEvent): void {
    this.#waiting.push(event);
    if (this.#dispatching) return;
    this.#dispatching = true;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      for (const { listener } of this.#listeners) this.#call(listener, next);
    }
    this.#dispatching = false;
  }

  /** Resolves when the listeners that are still at work have finished. */
  async settled(): Promise<void> {
    await Promise.all(this.#inFlight);
  }

  #call(listener: Listener, event: CoreEvent): void {
    const report = (err: unknown): void =>
      this.logger.error({ err, event: event.type }, "a subscriber failed");
    try {
      const result = listener(event);
      if (!(result instanceof Promise)) return;
      const call = result.catch(report).finally(() => this.#inFlight.delete(call));
      this.#inFlight.add(call);
    } catch (error) {
      report(error);
    }
  }
}
