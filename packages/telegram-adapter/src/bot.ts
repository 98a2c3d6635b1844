import type { UserFromGetMe } from "@grammyjs/types";
import type { Sessions } from "@ccgram/session-core";
import type { Logger } from "@ccgram/session-core/ports";
import type { BotApi } from "./bot-api/api.js";
import type { Tokens } from "./buttons/tokens.js";
import type { Feature, Notifications } from "./feature.js";
import type { Memory } from "./memory.js";
import type { TelegramAdapterOptions, TelegramSettings } from "./options.js";
import type { Chat } from "./outbox/chat.js";
import type { Prompts } from "./prompts/queue.js";
import type { Tasks } from "./tasks.js";
import type { Topics } from "./topics/topics.js";

/** What a feature works with. */
export interface Bot {
  readonly id: number;
  readonly options: Omit<TelegramAdapterOptions, "token">;
  readonly settings: TelegramSettings;
  readonly sessions: Sessions;
  readonly logger: Logger;
  /** For calls that cost no budget, such as `getChat`, and for downloads. Everything else goes through `chat`. */
  readonly api: BotApi;
  readonly chat: Chat;
  readonly topics: Topics;
  readonly prompts: Prompts;
  readonly tokens: Tokens;
  readonly memory: Memory;
  readonly tasks: Tasks;
  /** Complete once every factory has run. */
  readonly features: readonly Feature[];
  me(): Promise<UserFromGetMe>;
  notify<Hook extends keyof Notifications>(hook: Hook, ...args: Parameters<Notifications[Hook]>): void;
}

export type FeatureFactory = (bot: Bot) => Feature;
