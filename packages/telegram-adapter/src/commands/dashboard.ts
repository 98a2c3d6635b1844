import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { reply } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import { generalOf, isPrivate } from "../place.js";
import { refusal } from "../refusals.js";

/** /dashboard: the web console as a Mini App, which Telegram opens only from a private chat. */
export const dashboard: FeatureFactory = (bot) => {
  async function run(visit: Visit): Promise<void> {
    const { place, session, userId } = visit;
    if (!bot.options.miniAppUrl)
      throw refusal("Set CCGRAM_MINIAPP_BASE_URL to the web console's HTTPS address first.");
    const url = new URL(bot.options.miniAppUrl);
    // Telegram keeps the fragment for itself.
    if (session) url.searchParams.set("session", session.id);
    const text = session ? `The dashboard of ${session.title}` : "The dashboard";
    const buttons = [[{ text: "Open the dashboard", web_app: { url: url.href } }]];
    if (isPrivate(place)) return reply(bot, visit, { text, buttons });

    const chat = [[{ text: "Open our chat", url: `https://t.me/${(await bot.me()).username}` }]];
    const note = await bot.chat.send(generalOf(userId), text, { buttons }).then(
      () => "The dashboard is in our private chat.",
      (error: unknown) => {
        if (!failedWith(error, "removed")) throw error;
        return "Send me /start in a private chat, then try /dashboard again.";
      },
    );
    await reply(bot, visit, { text: note, buttons: chat });
  }

  return { commands: [{ name: "dashboard", description: "Open the web console", run }] };
};
