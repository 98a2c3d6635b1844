import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { EVERYWHERE, stableId } from "../place.js";

const LOOK_AGAIN_MS = 60_000;
/** A longer delay would overflow the timer. */
const MAX_DELAY_MS = 24 * 3_600_000;

/** Closes a window that ccgram made, some time after it lost its last topic. */
export const expiringWindows: FeatureFactory = (bot) => {
  const lifetimeMs = bot.settings.unboundWindowTtlMinutes * 60_000;
  const unboundAt = bot.memory.slot("recovery.unbound", z.number());

  /** False if it has to be looked at again. */
  async function expire(sessionId: string): Promise<boolean> {
    const session = await bot.sessions.get(sessionId);
    if (session?.scope !== "created" || session.status.state === "dead") return true;
    const isAtRest = session.panes.every(({ state }) => state === "idle" || state === "done");
    if (!isAtRest || (await bot.sessions.isAtDesk(sessionId))) return false;
    if (bot.topics.ofSession(sessionId).length > 0) return true;
    const receipt = await bot.sessions.act(sessionId, {
      id: stableId("expire", sessionId, Date.now()),
      bindingVersion: session.bindingVersion,
      kind: "session.close",
      data: {},
    });
    return receipt.type === "result" && receipt.result.outcome === "sent";
  }

  const worker = bot.tasks.worker("closing unbound windows", async () => {
    for (const { key: sessionId, value: sinceMs } of unboundAt.all()) {
      const leftMs = sinceMs + lifetimeMs - Date.now();
      if (leftMs > 0) worker.pokeIn(EVERYWHERE, Math.min(leftMs, MAX_DELAY_MS));
      else if (await expire(sessionId)) unboundAt.delete(EVERYWHERE, sessionId);
      else worker.pokeIn(EVERYWHERE, Math.min(lifetimeMs, LOOK_AGAIN_MS));
    }
  });

  return {
    start: () => lifetimeMs > 0 && worker.poke(EVERYWHERE),
    onBound: ({ sessionId }) => unboundAt.delete(EVERYWHERE, sessionId),
    onUnbound(_place, sessionId) {
      if (lifetimeMs === 0) return;
      unboundAt.set(EVERYWHERE, Date.now(), sessionId);
      worker.poke(EVERYWHERE);
    },
  };
};
