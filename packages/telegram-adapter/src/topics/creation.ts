import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { Slot } from "../memory.js";
import { generalOf, type Place } from "../place.js";
import { runsAgent } from "../session-kind.js";
import { homeChat } from "./home.js";
import { titleOf } from "./title-text.js";
import type { BoundTopic } from "./topics.js";

const Creation = z.object({
  title: z.string(),
  threadId: z.number().nullable(),
  askedAt: z.number(),
  told: z.boolean(),
});

/** By session id, from just before Telegram is asked until the topic is bound. */
export const creations = (bot: Bot): Slot<z.infer<typeof Creation>> =>
  bot.memory.slot("adoption.creating", Creation);

/** Whether the session is an agent that ought to have a topic, and has none. */
export function lacksTopic({ settings, topics }: Bot, session: Session): boolean {
  if (!settings.adoptAgents || !runsAgent(session) || topics.ofSession(session.id).length > 0) return false;
  // One that ccgram made may be about to be bound to the topic that asked for it.
  return session.scope === "adopted" || (session.scope === "created" && !topics.isExpectingSession());
}

export function cannotCreateTopics(chatId: number): string {
  const remedy =
    chatId > 0
      ? "Turn on Threaded Mode for the bot in BotFather."
      : "Turn on Topics, and make the bot an admin who may manage them.";
  return `ccgram cannot create topics here. ${remedy}`;
}

export async function bindCreated(
  bot: Bot,
  place: Place,
  sessionId: string,
  title: string,
): Promise<BoundTopic> {
  bot.topics.update(place, { title });
  const topic = await bot.topics.bind(place, sessionId);
  creations(bot).delete(generalOf(place.chatId), sessionId);
  return topic;
}

/** Gives a session a topic in the home chat. Null without a home chat, or if it has or is getting one there. */
export async function adoptSession(
  bot: Bot,
  session: Session,
  isWanted = (): boolean => true,
): Promise<BoundTopic | null> {
  const chatId = homeChat(bot);
  if (chatId === null) return null;
  const chat = generalOf(chatId);
  const records = creations(bot);
  const title = await titleOf(bot, session);
  // A creation that fell into an outage could not be tried again unasked, so the outage is waited out first.
  await bot.chat.turn(chat, { priority: "reply" }, () => bot.api.call("getMe", {}));
  const threadId = await bot.chat.turn(chat, { priority: "reply", attempts: 1 }, async ({ call }) => {
    const hasTopic = bot.topics.ofSession(session.id).some((topic) => topic.chatId === chatId);
    if (hasTopic || records.get(chat, session.id)?.told === false || !isWanted()) return null;
    const record = { title, threadId: null, askedAt: Date.now(), told: false };
    records.set(chat, record, session.id);
    try {
      const created = await call("createForumTopic", { chat_id: chatId, name: title });
      if (records.get(chat, session.id))
        records.set(chat, { ...record, threadId: created.message_thread_id }, session.id);
      return created.message_thread_id;
    } catch (error) {
      // After any other failure the topic is known not to exist.
      if (!failedWith(error, "unconfirmed", "stopped")) records.delete(chat, session.id);
      throw error;
    }
  });
  return threadId === null ? null : bindCreated(bot, { chatId, threadId }, session.id, title);
}
