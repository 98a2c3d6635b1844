import type { Backlog } from "@ccgram/session-core";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { placeKey, type Place } from "../place.js";
import { countOf, offerJump } from "./jump.js";
import { boundTimes } from "./progress.js";

export interface Lag {
  backlog: Backlog;
  ageMs: number;
}

interface BacklogWatch {
  /** The feed has grown or the watermark has moved. */
  check(place: Place): void;
  /** Null unless the topic is far enough behind to offer Jump to live. */
  lagOf(place: Place): Lag | null;
}

const MANY_ITEMS = 100;
const OLD_MS = 300_000;
const FIRST_LOOK_MS = 2000;
const NEXT_LOOK_MS = 15_000;

/** Measures only while something waits, and warns once when delivery stands still. */
export function watchBacklog(bot: Bot, onChange: (place: Place) => void): BacklogWatch {
  const lags = new Map<string, Lag>();
  const standstills = new Map<string, { at: string; since: number }>();
  const warned = bot.memory.slot("delivery.warned", z.string());

  const worker = bot.tasks.worker("measuring a backlog", async (place) => {
    const key = placeKey(place);
    const topic = bot.topics.bound(place);
    const backlog = topic && (await bot.sessions.backlog(topic.sessionId, topic.cursor));
    if (!topic || !backlog?.items) {
      standstills.delete(key);
      if (lags.delete(key)) onChange(place);
      return;
    }
    const oldest = Math.max(
      Date.parse(backlog.oldestTime ?? "") || Date.now(),
      boundTimes(bot).get(place) ?? 0,
    );
    const ageMs = Date.now() - oldest;
    const wasBehind = lags.delete(key);
    if (backlog.items >= MANY_ITEMS || ageMs >= OLD_MS) lags.set(key, { backlog, ageMs });
    if (wasBehind || lags.has(key)) onChange(place);
    if (topic.blocked) return;

    const at = `${topic.cursor}#${topic.sentParts}`;
    const earlier = standstills.get(key);
    const standstill = earlier?.at === at ? earlier : { at, since: performance.now() };
    standstills.set(key, standstill);
    const patienceMs = bot.settings.stallWarningSeconds * 1000 || Infinity;
    worker.pokeIn(place, Math.min(NEXT_LOOK_MS, patienceMs));
    if (performance.now() - standstill.since < patienceMs || warned.get(place) === at) return;
    warned.set(place, at);
    bot.logger.warn({ ...place, items: backlog.items }, "Telegram: delivery has stalled");
    const text = `⚠️ Delivery has stalled with ${countOf(backlog)} waiting. Nothing is lost, and ccgram keeps trying.`;
    bot.tasks.run("warning of a stall", () =>
      bot.chat.send(place, text, {
        priority: "request",
        sound: true,
        attempts: 1,
        buttons: [[offerJump("⏭ Jump to live", null)]],
      }),
    );
  });

  return {
    check: (place) => worker.pokeIn(place, FIRST_LOOK_MS),
    lagOf: (place) => lags.get(placeKey(place)) ?? null,
  };
}
