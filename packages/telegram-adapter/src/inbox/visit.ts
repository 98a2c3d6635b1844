import type { Bot } from "../bot.js";
import { stableId, type Place } from "../place.js";
import type { Visit } from "./incoming.js";

export async function visitOf(
  bot: Bot,
  place: Place,
  userId: number,
  messageId: number,
  cause: string | number,
): Promise<Visit> {
  const topic = bot.topics.bound(place);
  const session = topic && (await bot.sessions.get(topic.sessionId));
  return { id: stableId(bot.id, place.chatId, messageId, cause), place, userId, messageId, topic, session };
}
