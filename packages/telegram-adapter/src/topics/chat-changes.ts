import type { ChatMember } from "@grammyjs/types";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { generalOf, placeKey, placeOf, type Place } from "../place.js";
import { NOT_ALLOWED } from "./allowed-chats.js";
import { allowsChat, migrations } from "./home.js";
import { probeTopic } from "./probe.js";
import type { BoundTopic } from "./topics.js";

const REMOVED = "The bot is no longer in this chat.";
/** Not every change of rights comes with an update. With nothing to send, a retry costs no call. */
const RETRY_MS = 60_000;
/** The refusal of an earlier call can arrive after the update that gave the bot its rights back. */
const IN_FLIGHT_MS = 10_000;
const RECHECK_MS = 2000;

const isOut = ({ status }: ChatMember): boolean => status === "left" || status === "kicked";

/** What happens on Telegram's side never stops an agent, and holds up only the topics that it concerns. */
export const chatChanges: FeatureFactory = (bot) => {
  const { topics, logger } = bot;
  const closed = bot.memory.slot("topics.closed", z.string());
  const restoredAt = new Map<number, number>();
  const probing = new Set<string>();
  const topicsIn = (chatId: number): BoundTopic[] => topics.all().filter((topic) => topic.chatId === chatId);

  function block(place: Place, reason: string): void {
    if (topics.bound(place)?.blocked !== null) return;
    topics.update(place, { blocked: reason });
    logger.warn({ ...placeOf(place), reason }, "Telegram: a topic takes no messages; its replies are kept");
    const mayBeStale = performance.now() - (restoredAt.get(place.chatId) ?? -Infinity) < IN_FLIGHT_MS;
    if (mayBeStale || (reason !== REMOVED && reason !== NOT_ALLOWED))
      bot.tasks.after(mayBeStale ? RECHECK_MS : RETRY_MS, "trying a topic again", () => unblock(place));
  }

  function blockChat(chatId: number): void {
    for (const topic of topicsIn(chatId)) block(topic, allowsChat(bot, chatId) ? REMOVED : NOT_ALLOWED);
  }

  function unblock(place: Place): void {
    const topic = topics.bound(place);
    if (!topic?.blocked) return;
    topics.update(place, { blocked: null });
    bot.notify("onTopicChanged", { ...topic, blocked: null });
  }

  function restore(chatId: number): void {
    if (topicsIn(chatId).length > 0) restoredAt.set(chatId, performance.now());
    for (const topic of topicsIn(chatId)) {
      topics.update(topic, { blocked: null });
      bot.notify("onTopicChanged", { ...topic, blocked: null });
    }
  }

  function migrate(from: number, to: number): void {
    if (migrations(bot).get(generalOf(from)) === to) return;
    migrations(bot).set(generalOf(from), to);
    logger.info({ from, to }, "Telegram: the group has a new id, which ccgram follows");
    bot.notify("onChatRestored", to);
  }

  function close(place: Place): void {
    const topic = topics.bound(place);
    if (!topic) return;
    closed.set(place, topic.sessionId);
    topics.unbind(place);
  }

  async function reopen(place: Place): Promise<void> {
    const sessionId = closed.get(place);
    closed.delete(place);
    const isFree =
      sessionId &&
      !topics.bound(place) &&
      !topics.ofSession(sessionId).some(({ chatId }) => chatId === place.chatId);
    if (isFree && (await bot.sessions.get(sessionId)))
      await topics.bind(place, sessionId, { from: "latest-reply" });
  }

  function noteDeletion(place: Place): void {
    topics.forget(place);
    logger.info(placeOf(place), "Telegram: a topic was deleted; its session keeps running");
  }

  async function verifyDeletion(place: Place): Promise<void> {
    const topic = topics.bound(place);
    if (!topic || probing.has(placeKey(place))) return;
    probing.add(placeKey(place));
    const outcome = await probeTopic(bot, place).finally(() => probing.delete(placeKey(place)));
    if (outcome === "unknown") block(place, "Telegram cannot find this topic.");
    if (outcome === "gone") noteDeletion(place);
  }

  return {
    start: () => topics.all().forEach(unblock),
    onChatRestored: restore,
    onVisit: (visit) => unblock(visit.place),
    async onRefusal(place, error) {
      if (error.kind === "topic_gone" && error.method === "editForumTopic") noteDeletion(place);
      else if (error.kind === "topic_gone") await verifyDeletion(place);
      else if (error.kind === "topic_closed") close(place);
      else if (error.kind === "removed") blockChat(place.chatId);
      else if (error.kind === "migrated" && error.details.migratedTo)
        migrate(place.chatId, error.details.migratedTo);
      else if (error.method === "sendMessage" && (error.kind === "no_rights" || error.kind === "no_topics"))
        block(place, error.description);
    },
    async onChatChange({ message, my_chat_member: membership }, place) {
      if (membership && isOut(membership.new_chat_member)) blockChat(place.chatId);
      else if (membership) bot.notify("onChatRestored", place.chatId);
      if (message?.migrate_to_chat_id) migrate(place.chatId, message.migrate_to_chat_id);
      if (message?.migrate_from_chat_id) migrate(message.migrate_from_chat_id, place.chatId);
      if (message?.from?.id === bot.id) return;
      if (message?.forum_topic_closed) close(place);
      if (message?.forum_topic_reopened) await reopen(place);
    },
  };
};
