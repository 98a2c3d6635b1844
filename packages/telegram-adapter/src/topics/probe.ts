import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { Place } from "../place.js";

/**
 * Asks whether a topic exists by giving it the name that it has: no update tells of a deletion, and a send can
 * fail in a topic that lives. One that is gone is forgotten; its session keeps running.
 */
export async function probeTopic(bot: Bot, place: Place): Promise<"alive" | "gone" | "unknown"> {
  const outcome = await bot.chat.turn(place, { priority: "reply", collapse: "probe" }, async ({ call }) => {
    const name = bot.topics.get(place)?.title;
    if (!name) return "unknown";
    try {
      await call("editForumTopic", { chat_id: place.chatId, message_thread_id: place.threadId, name });
      return "alive";
    } catch (error) {
      if (failedWith(error, "throttled", "unreachable", "unconfirmed", "stopped")) throw error;
      return failedWith(error, "not_modified")
        ? "alive"
        : failedWith(error, "topic_gone")
          ? "gone"
          : "unknown";
    }
  });
  if (outcome === "gone") bot.topics.forget(place);
  return outcome;
}
