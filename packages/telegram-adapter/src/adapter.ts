import { setTimeout as sleep } from "node:timers/promises";
import type { Backlog, CoreEvent } from "@ccgram/session-core";
import type { Bot } from "./bot.js";
import { createBot } from "./create-bot.js";
import { FEATURES } from "./features.js";
import { openInbox } from "./inbox/inbox.js";
import { poll, type PollerState } from "./inbox/poller.js";
import { createRouter } from "./inbox/router.js";
import type { TelegramAdapterOptions } from "./options.js";
import { PRIORITIES } from "./outbox/budget.js";
import { generalOf, placeOf, type Place } from "./place.js";
import { openTelegramStore } from "./store.js";
import { homeChat, noteOpener } from "./topics/home.js";

export interface TelegramStatus {
  /** Why Telegram cannot be polled, or null. */
  problem: string | null;
  homeChatId: number | null;
  topics: (Place & {
    sessionId: string;
    title: string | null;
    blocked: string | null;
    backlog: Backlog | null;
  })[];
}

export interface TelegramAdapter {
  status(): Promise<TelegramStatus>;
  /** Finishes what is in flight, for a few seconds at most. With a reason, it says goodbye in the home chat. */
  stop(reason?: string): Promise<void>;
}

const DRAIN_MS = 3000;
const GOODBYE_MS = 2000;

async function within(timeMs: number, work: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  await Promise.race([work, sleep(timeMs, undefined, { signal: done.signal })]).catch(() => {});
  done.abort();
}

function changesTopic(event: CoreEvent): boolean {
  if (event.type === "session.updated") return event.data.status !== undefined;
  return event.type.startsWith("session.") || event.type.startsWith("request.");
}

async function importTopics(bot: Bot): Promise<void> {
  const { options, topics, logger } = bot;
  for (const { userId, sessionId, from, settings, ...place } of options.imported?.topics ?? []) {
    if (topics.get(place)) continue;
    try {
      noteOpener(bot, place.chatId, userId);
      const topic = await topics.bind(place, sessionId, { from });
      topics.update(place, { settings: { ...topic.settings, ...settings } });
    } catch (err) {
      logger.warn({ err, ...place }, "Telegram: a topic could not be imported");
    }
  }
}

/** Resolves once polling has begun. It does not wait for Telegram, so it also starts during an outage. */
export async function startTelegramAdapter(options: TelegramAdapterOptions): Promise<TelegramAdapter> {
  const store = openTelegramStore(options.stateDirectory);
  const { bot, scheduler } = createBot(options, store, FEATURES);
  const { sessions, tasks, topics } = bot;
  await importTopics(bot);

  const unsubscribe = sessions.subscribe((event) => {
    bot.notify("onEvent", event);
    if (changesTopic(event))
      for (const topic of topics.ofSession(event.sessionId)) bot.notify("onTopicChanged", topic);
  });
  bot.notify("start");
  for (const topic of topics.all()) bot.notify("onTopicChanged", topic);

  const poller: PollerState = { problem: null };
  const inbox = openInbox(store, tasks, createRouter(bot));
  tasks.run("polling", () =>
    poll(bot, inbox, poller).catch((error: Error) => {
      poller.problem = error.message;
      if (options.onFatal) options.onFatal(error);
      else bot.logger.error({}, error.message);
    }),
  );

  async function shutDown(reason?: string): Promise<void> {
    unsubscribe();
    tasks.stop();
    bot.notify("stop");
    scheduler.refuse(["tool", "status"]);
    await within(DRAIN_MS, tasks.settled());
    scheduler.refuse(["answer", "reply"]);
    const home = homeChat(bot);
    if (reason && home !== null) {
      const goodbye = `🔌 ${bot.settings.instanceName ?? "ccgram"} stopped: ${reason}`;
      await within(GOODBYE_MS, bot.chat.send(generalOf(home), goodbye, { priority: "request", attempts: 1 }));
    }
    scheduler.refuse(PRIORITIES);
    bot.api.close();
    await within(GOODBYE_MS, tasks.settled());
    store.$client.close();
  }

  let stopped: Promise<void> | undefined;
  return {
    stop: (reason) => (stopped ??= shutDown(reason)),
    status: async () => ({
      problem: poller.problem,
      homeChatId: homeChat(bot),
      topics: await Promise.all(
        topics.all().map(async ({ sessionId, title, blocked, cursor, ...place }) => ({
          ...placeOf(place),
          sessionId,
          title,
          blocked,
          backlog: await sessions.backlog(sessionId, cursor).catch(() => null),
        })),
      ),
    }),
  };
}
