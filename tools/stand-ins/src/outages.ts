import type { AgtermStandIn } from "./agterm/app.js";
import type { HerdrStandIn } from "./herdr/server.js";

/** Each starts an outage, with the terminals alive, and returns the way back. */
interface Outages {
  cutOff: () => Promise<() => Promise<void>>;
  /** Calls are accepted, and none is answered. */
  freeze: () => Promise<() => void>;
}

export function outagesOf(standIn: HerdrStandIn | AgtermStandIn): Outages {
  return {
    cutOff: () => standIn.goDown().then(() => () => standIn.comeBack()),
    async freeze() {
      let thaw = (): void => {};
      const thawed = new Promise<void>((resolve) => (thaw = resolve));
      standIn.intercept = (_request: unknown, serve: () => Promise<object>) => thawed.then(serve);
      return thaw;
    },
  };
}
