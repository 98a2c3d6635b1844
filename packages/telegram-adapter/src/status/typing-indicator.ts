import type { FeatureFactory } from "../bot.js";
import { addressOf, generalOf } from "../place.js";
import type { BoundTopic } from "../topics/topics.js";

/** Telegram shows it for five seconds. */
const REPEAT_MS = 4500;
const FIRST_MS = 500;
const LONGEST_MS = 120_000;

/** Chat actions have a small budget of their own, so only the topic last written in shows one. */
export const typingIndicator: FeatureFactory = (bot) => {
  const latest = new Map<number, { topic: BoundTopic; until: number }>();
  const worker = bot.tasks.worker("showing that the agent types", async (chat) => {
    const asked = latest.get(chat.chatId);
    const session = asked && (await bot.sessions.get(asked.topic.sessionId));
    if (!asked || session?.status.state !== "working" || performance.now() > asked.until) return;
    const shown = await bot.api
      .call("sendChatAction", { ...addressOf(asked.topic), action: "typing" }, { signal: bot.tasks.signal })
      .catch(() => false);
    if (shown) worker.pokeIn(chat, REPEAT_MS);
  });
  return {
    onPromptTyped(topic) {
      latest.set(topic.chatId, { topic, until: performance.now() + LONGEST_MS });
      worker.pokeIn(generalOf(topic.chatId), FIRST_MS);
    },
  };
};
