import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { Writer } from "../outbox/writer.js";
import type { Place } from "../place.js";
import { hasEnded } from "../session-kind.js";
import type { Formatted } from "../text/index.js";
import type { BoundTopic } from "../topics/topics.js";
import { NEW_TURN, nextPack, type Pack } from "./pack.js";
import { boundTimes, pendingJumps, type Jump } from "./progress.js";
import { createToolLines } from "./tool-lines.js";

/** A pack that waited longer than this for its turn is made again, since more may fit by now. */
const FRESH_PACK_MS = 100;
/** An adopted agent's reply from just before its topic was made is still news. */
const NEWS_MARGIN_MS = 10_000;

/** What Telegram refuses even as plain text goes as a file, and failing that the user is told. */
async function post(writer: Writer, message: Formatted, sound: boolean): Promise<void> {
  try {
    await writer.send(message, { sound });
  } catch (error) {
    if (!failedWith(error, "refused")) throw error;
    try {
      await writer.sendFile(
        { as: "document", name: "reply.txt", bytes: Buffer.from(message.text) },
        { sound },
      );
    } catch (second) {
      if (!failedWith(second, "refused", "no_rights")) throw second;
      await writer.send(`⚠️ Telegram refused a reply (${error.description}). It is in the terminal.`, {
        sound,
      });
    }
  }
}

/** Sends each topic's feed in order. The watermark moves only on Telegram's acknowledgement. */
export const delivery: FeatureFactory = (bot) => {
  const { sessions, topics, settings, chat } = bot;
  const turns = bot.memory.slot(
    "delivery.turn",
    z.object({
      open: z.boolean(),
      edited: z.boolean(),
      ranCommands: z.boolean().optional(),
      folded: z.number(),
    }),
  );
  const jumps = pendingJumps(bot);
  const bound = boundTimes(bot);
  const toolLines = createToolLines(bot);

  const isCurrent = (topic: BoundTopic): boolean => topics.bound(topic)?.sessionId === topic.sessionId;
  const isWanted = (topic: BoundTopic): boolean => isCurrent(topic) && !jumps.get(topic);

  /** Starting over after a failed write would post again what Telegram already has. */
  const record = (topic: BoundTopic, write: () => unknown): Promise<void> =>
    bot.tasks.despiteDisk(() => isCurrent(topic) && write());

  function read(topic: BoundTopic): Promise<Pack> {
    const { toolCalls, toolMode } = topic.settings;
    const hidden = toolCalls === "default" ? settings.hideToolCalls : toolCalls === "hidden";
    return nextPack(sessions, topic.sessionId, topic.cursor, turns.get(topic) ?? NEW_TURN, {
      tools: hidden ? "hidden" : toolMode,
      short: chat.isShort(topic, "tool"),
      hideThinking: settings.hideThinking,
      newsSince: (bound.get(topic) ?? Date.now()) - NEWS_MARGIN_MS,
      isOwnPrompt: (actionId) => bot.prompts.ofAction(actionId)?.chatId === topic.chatId,
      isAtDesk: () => sessions.isAtDesk(topic.sessionId).catch(() => false),
    });
  }

  /** Gives what was posted, or null if the topic was rebound or told to jump meanwhile. */
  async function send(topic: BoundTopic, first: Pack): Promise<Pack | null> {
    let pack = first;
    let packedAt = performance.now();
    for (let part = pack.messages.length > 1 ? topic.sentParts : 0; part < pack.messages.length; part++) {
      if (bot.tasks.signal.aborted) return null;
      const wanted = await chat.turn(topic, { priority: "reply" }, async (writer) => {
        if (pack.messages.length === 1 && performance.now() - packedAt > FRESH_PACK_MS) {
          pack = await read(topic);
          packedAt = performance.now();
        }
        const message = pack.messages[part];
        if (!isWanted(topic)) return false;
        if (message) await post(writer, message, pack.sound && part === pack.messages.length - 1);
        return true;
      });
      if (!wanted || !isCurrent(topic)) return null;
      if (part + 1 < pack.messages.length)
        await record(topic, () => topics.update(topic, { sentParts: part + 1 }));
    }
    return pack;
  }

  async function announceEnd(topic: BoundTopic, what: "agent" | "terminal"): Promise<void> {
    toolLines.endRun(topic);
    for (const feature of bot.features) await feature.onEnded?.(topic, what);
  }

  function commit(topic: BoundTopic, pack: Pack): void {
    topics.update(topic, { cursor: pack.cursor, sentParts: 0 });
    if (pack.items.length === 0) return;
    turns.set(topic, pack.turn);
    for (const item of pack.items) {
      if (item.type === "text" && item.role === "agent") bot.notify("onReplyDelivered", topic, item);
      if (item.type === "shell") bot.notify("onShellDelivered", topic, item);
    }
    for (const turn of pack.endedTurns) bot.notify("onTurnEnd", topic, turn);
    bot.notify("onDelivered", topic);
  }

  async function jump(topic: BoundTopic, { cursor, skipped, confirmedAt }: Jump): Promise<void> {
    try {
      await chat.send(topic, `⏭ Skipped ${skipped}. /history has them.`);
    } catch (error) {
      if (Date.now() - confirmedAt < settings.skipBarrierDeadlineSeconds * 1000) throw error;
    }
    if (!isCurrent(topic)) return;
    topics.update(topic, { cursor, sentParts: 0 });
    jumps.delete(topic);
    turns.delete(topic);
    toolLines.endRun(topic);
    bot.notify("onDelivered", topic);
    // The end was among what was skipped.
    const session = await sessions.get(topic.sessionId);
    if (session && hasEnded(session) && (await sessions.openFeed(session.id, "end")) === cursor) {
      await announceEnd(topic, session.status.state === "dead" ? "terminal" : "agent");
    }
  }

  /** False once there is nothing more to do for now. */
  async function step(place: Place): Promise<boolean> {
    const topic = topics.bound(place);
    if (!topic || topic.blocked) return false;
    const pendingJump = jumps.get(topic);
    if (pendingJump) return jump(topic, pendingJump).then(() => true);

    const first = await read(topic);
    if (first.cursor === topic.cursor) return false;
    const pack = await send(topic, first);
    if (!pack || !isCurrent(topic)) return true;

    const [item] = pack.items;
    if (item?.type === "ended") await announceEnd(topic, item.what);
    if (pack.messages.length > 0) toolLines.endRun(topic);
    if (pack.liveTools.length > 0)
      await toolLines.show(topic, pack.folds ? "ephemeral" : topic.settings.toolMode, pack.liveTools);
    if (pack.endedTurns.length > 0 && !pack.turn.open) toolLines.endRun(topic);
    await record(topic, () => commit(topic, pack));
    return !pack.atEnd;
  }

  const worker = bot.tasks.worker("delivering replies", async (place) => {
    while (!bot.tasks.signal.aborted && (await step(place)));
  });

  return {
    start: () => toolLines.tidy(),
    onTopicChanged: (topic) => worker.poke(topic),
    onEvent(event) {
      if (event.type === "feed.grew")
        for (const topic of topics.ofSession(event.sessionId)) worker.poke(topic);
    },
    onBound: (topic) => bound.set(topic, Date.now()),
    onUnbound(place) {
      jumps.delete(place);
      turns.delete(place);
      toolLines.endRun(place);
    },
  };
};
