import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sessions } from "@ccgram/session-core";
import type { Logger } from "@ccgram/session-core/ports";
import {
  createMiniAppSignIn,
  startTelegramAdapter,
  type TelegramAdapter,
  type TelegramSettings,
} from "@ccgram/telegram-adapter";
import { connectionOf } from "../connection.js";
import { version } from "../installation.js";
import type { Configuration } from "../settings/load.js";
import { apiKeys } from "../settings/secrets.js";
import { assistOf } from "./assist.js";
import type { Lifetime } from "./lifetime.js";

function telegramSettings({ settings, directory }: Configuration): Partial<TelegramSettings> {
  return {
    statusMode: settings.CCGRAM_STATUS_MODE,
    hideToolCalls: settings.CCGRAM_HIDE_TOOL_CALLS,
    hideThinking: settings.CCGRAM_HIDE_THINKING,
    hideStatus: settings.CCGRAM_HIDE_STATUS,
    ackReaction: settings.CCGRAM_ACK_REACTION,
    paneLifecycleNotify: settings.CCGRAM_PANE_LIFECYCLE_NOTIFY,
    adoptAgents: settings.CCGRAM_TOPIC_DISCOVERY === "auto",
    autodeleteDeadTopics: settings.CCGRAM_AUTODELETE_DEAD_TOPICS,
    unboundWindowTtlMinutes: settings.UNBOUND_WINDOW_TTL_MINUTES,
    sendsPerMinute: settings.CCGRAM_TELEGRAM_SENDS_PER_MINUTE,
    stallWarningSeconds: settings.CCGRAM_DELIVERY_WATCH_GAP_KB === 0 ? 0 : undefined,
    skipBarrierDeadlineSeconds: settings.CCGRAM_SKIP_BARRIER_DEADLINE_S,
    liveViewIntervalSeconds: settings.CCGRAM_LIVE_VIEW_INTERVAL,
    liveViewTimeoutSeconds: settings.CCGRAM_LIVE_VIEW_TIMEOUT,
    toolbarConfig: settings.CCGRAM_TOOLBAR_CONFIG ?? join(directory, "toolbar.toml"),
    voiceAutosend: settings.CCGRAM_VOICE_AUTOSEND,
    defaultProvider: settings.CCGRAM_PROVIDER,
    defaultMode: settings.CCGRAM_DEFAULT_MODE,
    providersEnabled: settings.CCGRAM_PROVIDERS_ENABLED,
    newTopicWorktrees: settings.CCGRAM_NEW_TOPIC_WORKTREES,
    instanceName: settings.CCGRAM_INSTANCE_NAME,
  };
}

export function signInOf(token: string, users: readonly number[]): ReturnType<typeof createMiniAppSignIn> {
  return createMiniAppSignIn({ token, isAllowed: (userId) => users.includes(userId) });
}

export async function startTelegram(
  token: string,
  configuration: Configuration,
  { sessions, logger, lifetime }: { sessions: Sessions; logger: Logger; lifetime: Lifetime },
): Promise<TelegramAdapter> {
  const { settings, directory } = configuration;
  const switching = existsSync(join(directory, "state.json"))
    ? await (await import("./switching.js")).prepareSwitch(configuration, sessions, logger)
    : null;
  const adapter = await startTelegramAdapter({
    ...(await connectionOf(token, settings)),
    secrets: apiKeys(configuration),
    sessions,
    logger,
    allowedUsers: settings.ALLOWED_USERS ?? [],
    groupId: settings.CCGRAM_GROUP_ID,
    homeChatId: settings.CCGRAM_HOME_CHAT_ID,
    stateDirectory: directory,
    settings: telegramSettings(configuration),
    assist: await assistOf(settings),
    miniAppUrl: settings.CCGRAM_MINIAPP_BASE_URL,
    version: version(),
    imported: switching?.plan,
    upgrade: {
      install: async () => (await import("../upgrade/install.js")).installNewest(configuration),
      restart: () => lifetime.end({ type: "restart" }),
    },
    onFatal: (error) => lifetime.end({ type: "failure", error }),
  });
  await switching?.finish();
  return adapter;
}
