import { createBotApi, inspectBot, inspectChat, type Obstacle } from "@ccgram/telegram-adapter/setup";
import { connectionOf } from "../connection.js";
import type { DaemonReport } from "../run/report.js";
import { routeProblems, type Configuration } from "../settings/load.js";
import { fail, ok, warn, type Check, type Finding } from "./finding.js";

export function findingOf(check: Check, { blocking, message, remedy }: Obstacle): Finding {
  return (blocking ? fail : warn)(check, message, remedy);
}

export async function checkTelegram(
  configuration: Configuration,
  report: DaemonReport | null,
): Promise<Finding[]> {
  const { settings, origins } = configuration;
  const token = settings.TELEGRAM_BOT_TOKEN;
  // The settings check names them.
  if (routeProblems(configuration).length > 0) return [];
  if (!token) {
    // A malformed one is among the settings' problems, and a daemon may have been given one that we were not.
    if (origins.TELEGRAM_BOT_TOKEN || report?.telegram) return [];
    return [warn("token", "There is no bot token, so only the web console works.", "Run `ccgram setup`.")];
  }
  const api = createBotApi(await connectionOf(token, settings));
  const bot = await inspectBot(api);
  if ("remedy" in bot) return [findingOf("token", bot)];

  const findings = [ok("token", `@${bot.username}`)];
  if (bot.webhookHost) {
    const message = `A webhook sends this bot's messages to ${bot.webhookHost}.`;
    findings.push(
      fail("token", message, "ccgram removes it when it starts. If it is in use, make another bot."),
    );
  }
  const home = report?.telegram?.homeChatId ?? settings.CCGRAM_GROUP_ID ?? settings.CCGRAM_HOME_CHAT_ID;
  if (home === undefined) {
    // Only the daemon knows of a chat that was confirmed in Telegram.
    const message = "No chat is set for new topics.";
    findings.push(
      report?.telegram
        ? fail("chat", message, "Write in the chat that should get them, and press Use this chat.")
        : warn("chat", message, "Run `ccgram setup`."),
    );
  }
  const chatIds = new Set([home ?? [], report?.telegram?.topics.map(({ chatId }) => chatId) ?? []].flat());
  for (const chatId of chatIds) {
    const { title, obstacles } = await inspectChat(api, bot, chatId);
    findings.push(...obstacles.map((obstacle) => findingOf("chat", obstacle)));
    if (obstacles.length === 0) findings.push(ok("chat", `The bot can make topics in ${title}.`));
  }
  return findings;
}
