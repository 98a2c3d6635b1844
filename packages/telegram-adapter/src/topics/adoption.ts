import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { defineButton } from "../buttons/kinds.js";
import { EVERYWHERE, generalOf, type Place } from "../place.js";
import { runsAgent } from "../session-kind.js";
import { adoptSession, bindCreated, cannotCreateTopics, creations, lacksTopic } from "./creation.js";
import { confirmedHome, homeChat } from "./home.js";

const makeHome = defineButton("adoption.home", z.null(), { anySession: true });
const createAgain = defineButton("adoption.again", z.string(), { anySession: true, once: true });

/** How long Telegram gets to report a topic whose creation it did not confirm. */
const REPORT_MS = 5000;

const NOT_IN_CHAT =
  "Telegram: the bot is not in the home chat. Add it, or run `ccgram setup`: a group gets a new id when Topics are turned on";

/** An agent that appears in the terminal gets a topic, once. */
export const adoption: FeatureFactory = (bot) => {
  const { topics, chat } = bot;
  const records = creations(bot);
  const offered = bot.memory.slot("adoption.offered", z.literal(true));
  const explained = bot.memory.slot("adoption.explained", z.literal(true));
  let isRefused = false;

  const isCandidate = (session: Session): boolean => lacksTopic(bot, session) && !topics.hadTopic(session.id);

  /** Creation is never repeated unasked: the first request may have made a topic. */
  async function settleUnconfirmed(home: Place): Promise<void> {
    for (const { key: sessionId, value: record } of records.all(home)) {
      const waitMs = record.askedAt + REPORT_MS - Date.now();
      if (record.threadId !== null)
        await bindCreated(bot, { ...home, threadId: record.threadId }, sessionId, record.title);
      else if (waitMs > 0) worker.pokeIn(EVERYWHERE, Math.min(waitMs, REPORT_MS));
      else if (!record.told) {
        records.set(home, { ...record, told: true }, sessionId);
        const text = `⚠️ Telegram did not confirm the topic “${record.title}”. If it does not appear, create it again.`;
        await chat.send(home, text, { buttons: [[createAgain("Create the topic", sessionId)]] });
      }
    }
  }

  async function explainRefusal(home: Place, reason: string): Promise<void> {
    isRefused = true;
    bot.logger.warn({ chatId: home.chatId, reason }, "Telegram: topics cannot be created");
    if (explained.get(home)) return;
    explained.set(home, true);
    await chat.send(home, `⚠️ ${cannotCreateTopics(home.chatId)}`, { sound: true });
  }

  const worker = bot.tasks.worker("adopting a session", async () => {
    const chatId = homeChat(bot);
    if (chatId === null || isRefused) return;
    const home = generalOf(chatId);
    for (const { id } of (await bot.sessions.list()).filter(isCandidate)) {
      // The wait for budget may have been long.
      const session = await bot.sessions.get(id);
      if (!session || records.get(home, id) || bot.tasks.signal.aborted) continue;
      try {
        if (await adoptSession(bot, session, () => isCandidate(session))) explained.delete(home);
      } catch (error) {
        if (failedWith(error, "removed")) {
          isRefused = true;
          return bot.logger.warn({ chatId, reason: error.description }, NOT_IN_CHAT);
        }
        if (failedWith(error, "no_rights", "no_topics")) return explainRefusal(home, error.description);
        if (!failedWith(error, "unconfirmed")) throw error;
      }
    }
    await settleUnconfirmed(home);
  });

  function tryAgain(): void {
    isRefused = false;
    worker.poke(EVERYWHERE);
  }

  return {
    // Updates that came while ccgram was down may report a topic, so an open record gets its time again.
    start() {
      for (const { place, key, value } of records.all())
        records.set(place, { ...value, askedAt: Date.now() }, key);
      worker.poke(EVERYWHERE);
    },
    onChatRestored: tryAgain,
    async onEvent({ type, sessionId }) {
      if (
        (type !== "session.snapshot" && type !== "session.updated") ||
        topics.ofSession(sessionId).length > 0
      )
        return;
      const session = await bot.sessions.get(sessionId);
      if (session && isCandidate(session)) worker.poke(EVERYWHERE);
    },
    async onChatChange({ message }, place) {
      if (!message?.forum_topic_created || message.from?.id !== bot.id || topics.get(place)) return;
      const home = generalOf(place.chatId);
      const { name } = message.forum_topic_created;
      const record = records.all(home).find(({ value }) => value.title === name && value.threadId === null);
      if (!record) return;
      records.set(home, { ...record.value, threadId: place.threadId }, record.key);
      worker.poke(EVERYWHERE);
    },
    async onVisit({ place }, message) {
      if (isRefused && place.chatId === homeChat(bot)) tryAgain();
      const general = generalOf(place.chatId);
      if (!message || !bot.settings.adoptAgents || homeChat(bot) !== null || offered.get(general)) return;
      const hasTopics =
        message.is_topic_message ||
        (message.chat.type === "private" ? (await bot.me()).has_topics_enabled : message.chat.is_forum);
      if (!hasTopics || offered.get(general)) return;
      offered.set(general, true);
      const warning = place.chatId < 0 ? " Every member of this group will be able to read them." : "";
      await chat.send(general, `Give each agent in your terminal a topic in this chat?${warning}`, {
        buttons: [[makeHome("Use this chat", null, "primary")]],
      });
    },
    buttons: [
      makeHome.onTap(async (tap) => {
        if ((homeChat(bot) ?? tap.place.chatId) !== tap.place.chatId)
          return tap.answer("Another chat has them already.");
        confirmedHome(bot).set(EVERYWHERE, tap.place.chatId);
        tryAgain();
        await chat.edit(tap.place, tap.messageId, "✓ Agents in your terminal get their topics here.");
      }),
      createAgain.onTap(async (tap, sessionId) => {
        records.delete(generalOf(tap.place.chatId), sessionId);
        const session = await bot.sessions.get(sessionId);
        if (!session || !runsAgent(session)) tap.answer("That agent has ended.");
        tryAgain();
        await chat.remove(tap.place, tap.messageId);
      }),
    ],
  };
};
