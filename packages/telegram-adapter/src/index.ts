export { startTelegramAdapter, type TelegramAdapter, type TelegramStatus } from "./adapter.js";
export { DEFAULT_SETTINGS } from "./options.js";
export type {
  Connection,
  ImportedTopic,
  TelegramAdapterOptions,
  TelegramSettings,
  ToolMode,
  TopicSettings,
  Upgrader,
} from "./options.js";
export { createBotApi, type BotApi } from "./bot-api/api.js";
export { BotApiError, failedWith, type FailureKind } from "./bot-api/errors.js";
export { createMiniAppSignIn, type MiniAppSignInOptions } from "./mini-app/sign-in.js";
