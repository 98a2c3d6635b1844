import { createBotApi, inspectBot, inspectChat, type Obstacle } from "@ccgram/telegram-adapter/setup";
import { connectionOf } from "../connection.js";
import type { DaemonReport } from "../run/report.js";
import type { Configuration } from "../settings/load.js";
import { fail, ok, warn, type Check, type Finding } from "./finding.js";

export function findingOf(check: Check, { blocking, message, remedy }: Obstacle): Finding {
  return (blocking ? fail : warn)(check, message, remedy);
}

export async function checkTelegram(
  { settings, origins }: Configuration,
  report: DaemonReport | null,
): Promise<Finding[]> {
  const token = settings.TELEGRAM_BOT_TOKEN;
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
    findings.push((report ? fail : warn)("chat", "No chat is set for new topics.", "Run `ccgram setup`."));
  }
  const chatIds = new Set([home ?? [], report?.telegram?.topics.map(({ chatId }) => chatId) ?? []].flat());
  for (const chatId of chatIds) {
    const { title, obstacles } = await inspectChat(api, bot, chatId);
    findings.push(...obstacles.map((obstacle) => findingOf("chat", obstacle)));
    if (obstacles.length === 0) findings.push(ok("chat", `The bot can make topics in ${title}.`));
  }
  return findings;
}
