import { isDiskFailure } from "@ccgram/session-core/store";
import type { Update } from "@grammyjs/types";
import { Composer, Context } from "telegraf";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { addressOf, isPrivate, placeKey } from "../place.js";
import type { Arrival, Router } from "./inbox.js";
import { incomingOf, routeMessage } from "./route-message.js";
import { buttonOf, routeTap } from "./route-tap.js";
import { isChatChange, placeOfUpdate } from "./updates.js";
import { acceptsChat } from "../topics/home.js";

/** Carries no client: telegraf's own shortcuts would go round the scheduler. */
class ArrivalContext extends Context {
  constructor(readonly arrival: Arrival) {
    super(...([arrival.update] as unknown as ConstructorParameters<typeof Context>));
  }
}

const MAX_STRANGERS_TOLD = 100;

export function createRouter(bot: Bot): Router {
  const toldStrangers = new Set<number>();
  const ignoredGroups = new Set<number>();

  function refuse(update: Update): void {
    const place = placeOfUpdate(update);
    if (!isPrivate(place) || toldStrangers.has(place.chatId) || toldStrangers.size >= MAX_STRANGERS_TOLD)
      return;
    toldStrangers.add(place.chatId);
    const text = `You are not allowed to use this bot. If it is yours, add ${place.chatId} to ALLOWED_USERS.`;
    bot.tasks.run("refusing a stranger", () => bot.api.call("sendMessage", { ...addressOf(place), text }));
  }

  /** A wrong group id would otherwise look like a dead bot. */
  function ignore({ message }: Update): void {
    if (!message || !bot.options.allowedUsers.includes(message.from?.id ?? 0)) return;
    if (ignoredGroups.has(message.chat.id)) return;
    ignoredGroups.add(message.chat.id);
    bot.logger.warn(
      { chatId: message.chat.id },
      "Telegram: this group is ignored, since CCGRAM_GROUP_ID names another",
    );
  }

  const middleware = new Composer<ArrivalContext>()
    .use(async ({ arrival: { update } }, next) => {
      const place = placeOfUpdate(update);
      if (
        !acceptsChat(bot, place.chatId) &&
        !acceptsChat(bot, update.message?.migrate_from_chat_id ?? place.chatId)
      )
        return ignore(update);
      if (!isChatChange(update)) return next();
      for (const feature of bot.features) await feature.onChatChange?.(update, place);
    })
    .on(
      "callback_query",
      ({ arrival: { update } }) => update.callback_query && routeTap(bot, update.callback_query),
    )
    .use(({ arrival: { update } }, next) => {
      if (update.message) bot.chat.sawMessage(placeOfUpdate(update), update.message.message_id);
      const message = update.message ?? update.edited_message;
      // Every anonymous admin has the same user id, so a message on behalf of a chat proves nobody.
      const isAllowed =
        message?.from && !message.sender_chat && bot.options.allowedUsers.includes(message.from.id);
      return isAllowed ? next() : message?.from?.is_bot ? undefined : refuse(update);
    })
    .on("message", async ({ arrival: { update, following, late } }) => {
      if (update.message) await routeMessage(bot, await incomingOf(bot, update.message, following, late));
    })
    .on("edited_message", async ({ arrival: { update, late } }) => {
      if (!update.edited_message) return;
      const incoming = await incomingOf(bot, update.edited_message, [], late);
      for (const feature of bot.features) await feature.onEdit?.(incoming);
    })
    .middleware();

  return {
    laneOf(update) {
      const isUrgent = update.callback_query && buttonOf(bot, update.callback_query)?.handler.urgent;
      return `${placeKey(placeOfUpdate(update))}${isUrgent ? "/urgent" : ""}`;
    },
    async handle(arrival) {
      try {
        await middleware(new ArrivalContext(arrival), async () => {});
      } catch (error) {
        if (failedWith(error, "stopped") || isDiskFailure(error)) throw error;
        bot.logger.error({ err: error }, "Telegram: an update could not be handled");
      }
    },
  };
}
