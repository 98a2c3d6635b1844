import type { UserFromGetMe } from "@grammyjs/types";
import { silentLogger } from "@ccgram/session-core/ports";
import type { Bot, FeatureFactory } from "./bot.js";
import { createBotApi } from "./bot-api/api.js";
import { createTokens } from "./buttons/tokens.js";
import type { Feature } from "./feature.js";
import { createMemory } from "./memory.js";
import { DEFAULT_SETTINGS, type TelegramAdapterOptions } from "./options.js";
import { createChat } from "./outbox/chat.js";
import { createScheduler, type Scheduler } from "./outbox/scheduler.js";
import { createPrompts } from "./prompts/queue.js";
import type { Store } from "./store.js";
import { createTasks } from "./tasks.js";
import { onlyTo } from "./topics/allowed-chats.js";
import { allowsChat } from "./topics/home.js";
import { createTopics } from "./topics/topics.js";

/** Puts the parts together. Nothing runs until `start` is announced. */
export function createBot(
  { token, ...options }: TelegramAdapterOptions,
  store: Store,
  factories: readonly FeatureFactory[],
): { bot: Bot; scheduler: Scheduler } {
  const { sessions, logger = silentLogger } = options;
  const given = Object.entries(options.settings ?? {}).filter(([, value]) => value !== undefined);
  const settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(given) };
  const features: Feature[] = [];
  const tasks = createTasks(logger);

  const notify: Bot["notify"] = (hook, ...args) => {
    for (const feature of features) {
      const listener = feature[hook] as ((...values: typeof args) => unknown) | undefined;
      if (listener) tasks.run(hook, () => listener(...args));
    }
  };

  const api = createBotApi({ ...options, token });
  const allowedApi = onlyTo((chatId) => allowsChat(bot, chatId), api);
  const scheduler = createScheduler(allowedApi, settings.sendsPerMinute, (place, error) =>
    notify("onRefusal", place, error),
  );
  const memory = createMemory(store);
  const topics = createTopics(store, memory, sessions, {
    bound(topic) {
      notify("onBound", topic);
      notify("onTopicChanged", topic);
    },
    unbound: (place, sessionId) => notify("onUnbound", place, sessionId),
  });
  const tokens = createTokens(store, topics);
  const chat = createChat(allowedApi, scheduler, (place, buttons) => tokens.markup(place, buttons));
  const prompts = createPrompts(store, {
    submitted: (prompt) => notify("onPromptSubmitted", prompt),
    changed: (place) => notify("onPromptsChanged", place),
  });

  let identity: UserFromGetMe | undefined;
  const me = async (): Promise<UserFromGetMe> => (identity ??= await api.call("getMe", {}));
  const id = Number.parseInt(token, 10);
  const bot: Bot = {
    id,
    options,
    settings,
    sessions,
    logger,
    api,
    chat,
    topics,
    prompts,
    tokens,
    memory,
    tasks,
    features,
    me,
    notify,
  };
  features.push(...factories.map((factory) => factory(bot)));
  return { bot, scheduler };
}
