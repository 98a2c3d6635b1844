import type { Backlog } from "@ccgram/session-core";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { pendingJumps } from "./progress.js";

export const offerJump = defineButton("delivery.jump", z.null(), { urgent: true });
const decide = defineButton("delivery.jump-decision", z.boolean(), { urgent: true, once: true });

export const countOf = ({ items, exact }: Backlog): string =>
  `${items}${exact ? "" : "+"} item${items === 1 ? "" : "s"}`;

/** The only way in which output is ever skipped. */
export const jumpToLive: FeatureFactory = (bot) => ({
  buttons: [
    offerJump.onTap(async (tap) => {
      const backlog = tap.topic && (await bot.sessions.backlog(tap.topic.sessionId, tap.topic.cursor));
      if (!backlog?.items) return tap.answer("Nothing is waiting.");
      tap.answer();
      await bot.chat.send(tap.place, `Skip ${countOf(backlog)} and go on from now?`, {
        buttons: [[decide("⏭ Skip", true, "danger"), decide("Keep them", false)]],
      });
    }),
    decide.onTap(async (tap, confirmed) => {
      const { topic } = tap;
      if (confirmed && topic) {
        const cursor = await bot.sessions.openFeed(topic.sessionId, "end");
        const backlog = await bot.sessions.backlog(topic.sessionId, topic.cursor);
        if (backlog.items === 0) tap.answer("Nothing is waiting.");
        else pendingJumps(bot).set(topic, { cursor, skipped: countOf(backlog), confirmedAt: Date.now() });
        bot.notify("onTopicChanged", topic);
      }
      await bot.chat.remove(tap.place, tap.messageId);
    }),
  ],
});
