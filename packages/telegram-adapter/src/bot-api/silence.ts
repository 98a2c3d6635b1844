import { setTimeout as sleep } from "node:timers/promises";
import { failedWith } from "./errors.js";

const PROBE_TIMEOUT_MS = 2500;
const PROBE_PAUSE_MS = 500;

/**
 * A slow call and one that fell into an outage look alike, and giving up on a slow one posts its message twice. So
 * the returned function asks something harmless until Telegram answers, and reports when it first did not.
 */
export function watchSilence(
  probe: (timeoutMs: number) => Promise<unknown>,
  onOutageOver: () => void,
): () => void {
  let watching = false;

  const isSilent = (): Promise<boolean> =>
    probe(PROBE_TIMEOUT_MS).then(
      () => false,
      (error: unknown) => failedWith(error, "unconfirmed", "unreachable"),
    );

  async function watch(): Promise<void> {
    watching = true;
    if (await isSilent()) {
      do await sleep(PROBE_PAUSE_MS, undefined, { ref: false });
      while (await isSilent());
      onOutageOver();
    }
    watching = false;
  }

  return () => void (watching || watch());
}
