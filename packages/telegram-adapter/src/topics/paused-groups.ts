import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { redraw } from "../cards.js";
import { addressOf, generalOf, placeKey } from "../place.js";
import { allowsChat, noteOpener, openers } from "./home.js";

const takeOver = defineButton("group.take-over", z.null(), { anySession: true });

const PAUSED =
  "⚠️ Nothing is shown in this group, because the user who began to use ccgram here is no longer allowed. " +
  "If you go on, every member can read all that was held back.";

/** A group falls silent when its opener is removed, until an allowed user chooses to take it over. */
export const pausedGroups: FeatureFactory = (bot) => {
  const told = new Set<string>();
  return {
    async onVisit({ place, userId }, message) {
      noteOpener(bot, place.chatId, userId);
      if (!message || allowsChat(bot, place.chatId) || told.has(placeKey(place))) return;
      // `bot.chat` sends nothing to such a group.
      await bot.api.call("sendMessage", {
        ...addressOf(place),
        text: PAUSED,
        reply_markup: bot.tokens.markup(place, [[takeOver("Show sessions here", null, "danger")]]),
      });
      told.add(placeKey(place));
    },
    buttons: [
      takeOver.onTap(async (tap) => {
        openers(bot).set(generalOf(tap.place.chatId), tap.userId);
        bot.notify("onChatRestored", tap.place.chatId);
        await redraw(bot, tap, { text: "✓ Sessions are shown here again." });
      }),
    ],
  };
};
