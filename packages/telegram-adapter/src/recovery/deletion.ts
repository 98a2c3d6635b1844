import * as z from "zod";
import type { Bot, FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { Slot } from "../memory.js";
import { isPrivate, type Place } from "../place.js";
import { hasEnded } from "../session-kind.js";
import { isLaunching } from "../start/launch.js";
import type { BoundTopic } from "../topics/topics.js";

const RETRY_MS = 10 * 60_000;

const Deletion = z.object({
  sessionId: z.string(),
  /** The user has confirmed it for this very topic, so nothing that is unsent holds it back. */
  confirmed: z.boolean(),
  /** Telegram has refused it, and the topic was told. */
  refused: z.boolean(),
});
type Deletion = z.infer<typeof Deletion>;

const deletions = (bot: Bot): Slot<Deletion> => bot.memory.slot("recovery.deletion", Deletion);

/** Deletes the topic, now or after a restart, unless its session comes back or it is given another. */
export function deleteTopic(bot: Bot, topic: BoundTopic, { confirmed }: { confirmed: boolean }): void {
  const refused = !confirmed && (deletions(bot).get(topic)?.refused ?? false);
  deletions(bot).set(topic, { sessionId: topic.sessionId, confirmed, refused });
  bot.notify("onTopicChanged", topic);
}

/** Carries out the deletions that were asked for. */
export const deletingTopics: FeatureFactory = (bot) => {
  const pending = deletions(bot);

  async function verdict(place: Place, deletion: Deletion): Promise<"delete" | "wait" | "keep"> {
    const { sessionId, confirmed } = deletion;
    const session = await bot.sessions.get(sessionId);
    const cursor = bot.topics.bound(place)?.cursor;
    const unsent = !confirmed && cursor ? (await bot.sessions.backlog(sessionId, cursor)).items : 0;
    if (!pending.get(place) || !session || (bot.topics.bound(place)?.sessionId ?? sessionId) !== sessionId)
      return "keep";
    // Its session shows as ended until the new window is there.
    if (isLaunching(bot, place)) return "keep";
    if (confirmed) return hasEnded(session) ? "delete" : "keep";
    if (session.status.state !== "dead" || bot.prompts.waiting(place).length > 0) return "keep";
    return unsent > 0 ? "wait" : "delete";
  }

  async function closeInstead(place: Place, deletion: Deletion): Promise<void> {
    if (deletion.refused) return;
    pending.set(place, { ...deletion, refused: true });
    await bot.chat.send(
      place,
      "I cannot delete this topic. Give me the Delete Messages right, or delete it yourself.",
    );
    if (isPrivate(place)) return;
    await bot.chat.call(place, "closeForumTopic", {
      chat_id: place.chatId,
      message_thread_id: place.threadId,
    });
  }

  const worker = bot.tasks.worker("deleting a topic", async (place) => {
    const deletion = pending.get(place);
    if (!deletion) return;
    // A listing that fails throws, and the worker tries again: unknown is not absent.
    await bot.sessions.list({ refresh: true });
    try {
      // Decided inside the turn, which may come long after it was asked for.
      const outcome = await bot.chat.turn(place, {}, async ({ call }) => {
        const decided = await verdict(place, deletion);
        if (decided === "delete")
          await call("deleteForumTopic", { chat_id: place.chatId, message_thread_id: place.threadId });
        return decided;
      });
      if (outcome === "delete") bot.topics.forget(place);
      if (outcome === "keep") pending.delete(place);
    } catch (error) {
      if (failedWith(error, "topic_gone")) return bot.topics.forget(place);
      if (!failedWith(error, "no_rights", "refused", "removed", "no_topics")) throw error;
      worker.pokeIn(place, RETRY_MS);
      await closeInstead(place, deletion);
    }
  });

  function pokeIfDue(place: Place): void {
    if (pending.get(place)?.refused === false) worker.poke(place);
  }

  return {
    start: () => pending.all().forEach(({ place }) => worker.poke(place)),
    async onTopicChanged(topic) {
      const session = pending.get(topic) && (await bot.sessions.get(topic.sessionId));
      if (session && !hasEnded(session)) pending.delete(topic);
      pokeIfDue(topic);
    },
    onDelivered: pokeIfDue,
    // Closing the topic instead may unbind it too, and then the deletion stands.
    onUnbound: (place) => pending.get(place)?.refused === false && pending.delete(place),
    onBound: (topic) => pending.delete(topic),
  };
};
