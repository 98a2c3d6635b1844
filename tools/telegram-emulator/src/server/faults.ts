import type { Parameters } from "../bot-api/method.js";

export type Fault =
  /** The connection breaks before Telegram acts. */
  | { type: "reset" }
  /** No answer comes, and Telegram does not act. */
  | { type: "hang" }
  /** Telegram acts, but its answer is lost: the connection breaks, or with `hang` stays silent. */
  | { type: "unanswered"; hang?: boolean }
  /** Telegram acts, and answers only when `until` has resolved. */
  | { type: "late"; until: Promise<unknown> }
  | { type: "throttle"; retryAfterSeconds: number }
  | { type: "error"; code: number; description: string }
  /** A proxy answers with a web page. */
  | { type: "page"; status: number };

export interface FaultOptions {
  /** How many calls fail. Default: 1. */
  times?: number;
  when?: (parameters: Parameters) => boolean;
}

export interface PlannedFault {
  /** How many calls have failed so far. */
  readonly hits: number;
  cancel(): void;
}

export interface Faults {
  /** Set during an outage, when every call meets it. */
  outage: Fault | undefined;
  plan(method: string | RegExp, fault: Fault, options?: FaultOptions): PlannedFault;
  take(method: string, parameters: Parameters): Fault | undefined;
}

export function createFaults(): Faults {
  const planned = new Set<(method: string, parameters: Parameters) => Fault | undefined>();
  return {
    outage: undefined,
    plan(pattern, fault, { times = 1, when = () => true } = {}) {
      const handle = { hits: 0, cancel: () => void planned.delete(strike) };
      function strike(method: string, parameters: Parameters): Fault | undefined {
        const matches = typeof pattern === "string" ? pattern === method : pattern.test(method);
        if (!matches || !when(parameters)) return undefined;
        if (++handle.hits >= times) handle.cancel();
        return fault;
      }
      planned.add(strike);
      return handle;
    },
    take(method, parameters) {
      if (this.outage) return this.outage;
      for (const strike of planned) {
        const fault = strike(method, parameters);
        if (fault) return fault;
      }
      return undefined;
    },
  };
}
