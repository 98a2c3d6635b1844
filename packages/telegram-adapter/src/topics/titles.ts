import { ProtocolError } from "@ccgram/protocol";
import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { placeKey, stableId, type Place } from "../place.js";
import { markIn, markOf, nameIn, stateOf, titleOf } from "./title-text.js";

/** How long a state must last to reach the title. Every rename costs a send, and a pause is not the end. */
const STEADY_MS = { active: 5000, idle: 30_000, done: 5000, dead: 5000 };
const SETTLE_MS = 500;
const MAX_ATTEMPTS = 4;

/** Keeps a topic's title and its window's name in step, whichever is changed. */
export const topicTitles: FeatureFactory = (bot) => {
  const { topics } = bot;
  /** A name that the terminal could not take. It lasts until the terminal gets another. */
  const ownNames = bot.memory.slot("titles.name", z.object({ name: z.string(), insteadOf: z.string() }));
  const marks = new Map<string, { mark: string; since: number }>();
  const withoutRights = new Set<number>();

  /** Null if the title is right as it is. */
  async function wanted(place: Place): Promise<string | null> {
    const topic = topics.bound(place);
    const session = topic && (await bot.sessions.get(topic.sessionId));
    if (!topic || !session || topic.blocked || withoutRights.has(place.chatId)) return null;
    const state = stateOf(session);
    const shown = markIn(topic.title);
    const mark = (session.status.state === "unknown" && !session.formerAgent && shown) || markOf(bot, state);
    const earlier = marks.get(placeKey(place));
    const current = earlier?.mark === mark ? earlier : { mark, since: performance.now() };
    marks.set(placeKey(place), current);
    const steadyMs =
      state === "idle" && (session.status.state === "blocked" || shown !== markOf(bot, "active"))
        ? STEADY_MS.active
        : STEADY_MS[state];
    const waitMs = shown && shown !== mark ? current.since + steadyMs - performance.now() : 0;
    if (waitMs > 0) worker.pokeIn(place, Math.ceil(waitMs));
    const own = ownNames.get(place);
    const title = await titleOf(
      bot,
      session,
      waitMs > 0 ? shown : mark,
      own?.insteadOf === session.title ? own.name : session.title,
    );
    return title === topic.title ? null : title;
  }

  const worker = bot.tasks.worker("renaming a topic", async (place) => {
    if ((await wanted(place)) === null) return;
    await bot.chat.turn(place, { priority: "status" }, async ({ call }) => {
      const name = await wanted(place);
      if (name === null) return;
      try {
        await call("editForumTopic", { chat_id: place.chatId, message_thread_id: place.threadId, name });
      } catch (error) {
        if (failedWith(error, "no_rights")) return void withoutRights.add(place.chatId);
        if (!failedWith(error, "not_modified")) throw error;
      }
      topics.update(place, { title: name });
    });
  });

  async function renameWindow(place: Place, messageId: number, title: string, attempt = 1): Promise<void> {
    const session = await topics.sessionIn(place);
    const name = await nameIn(bot, title);
    if (!session || !name) return;
    ownNames.set(place, { name, insteadOf: session.title });
    if (name === session.title) return;
    await act(bot.sessions, session, stableId(bot.id, place.chatId, messageId, attempt), {
      kind: "session.rename",
      data: { title: name },
    }).then(
      () => ownNames.delete(place),
      (err: unknown) => {
        // An agent that is starting changes its binding, but the window is the same.
        if (err instanceof ProtocolError && err.code === "binding_conflict" && attempt < MAX_ATTEMPTS)
          return renameWindow(place, messageId, title, attempt + 1);
        return bot.logger.debug({ err }, "Telegram: the terminal keeps its name");
      },
    );
  }

  return {
    onTopicChanged: (topic) => worker.pokeIn(topic, SETTLE_MS),
    onUnbound: (place) => ownNames.delete(place),
    onChatRestored: (chatId) => withoutRights.delete(chatId),
    async onChatChange({ message }, place) {
      const title = message?.forum_topic_created?.name ?? message?.forum_topic_edited?.name;
      if (!message || title === undefined) return;
      if (message.from?.id === bot.id) {
        // Every change of state would leave a line in the topic.
        if (message.forum_topic_edited)
          bot.tasks.run("tidying a rename", () => bot.chat.remove(place, message.message_id));
        return;
      }
      topics.update(place, { title });
      if (bot.options.allowedUsers.includes(message.from?.id ?? 0))
        await renameWindow(place, message.message_id, title);
      worker.pokeIn(place, SETTLE_MS);
    },
  };
};
