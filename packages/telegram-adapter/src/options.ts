import type { Agent } from "node:http";
import type { FeedStart, Sessions } from "@ccgram/session-core";
import type { Assist, Logger } from "@ccgram/session-core/ports";

/** `ephemeral`: one rolling message, deleted afterwards. `batched`: kept. `verbose`: a message for each call. */
export type ToolMode = "ephemeral" | "batched" | "verbose";

export interface TopicSettings {
  toolMode: ToolMode;
  /** `default` follows `hideToolCalls`. */
  toolCalls: "default" | "shown" | "hidden";
}

export interface TelegramSettings {
  /** `system` marks a working agent green; `user` marks green the one that waits for you. */
  statusMode: "system" | "user";
  hideToolCalls: boolean;
  hideThinking: boolean;
  hideStatus: boolean;
  /** The reaction on a message that the agent has taken. */
  ackReaction: string;
  paneLifecycleNotify: boolean;
  /** False: an agent gets a topic only when the user asks. */
  adoptAgents: boolean;
  autodeleteDeadTopics: boolean;
  /** Closes a window that ccgram created, this long after it lost its topic. 0: never. */
  unboundWindowTtlMinutes: number;
  /** Sends and edits in one group. A private chat gets three times as many. */
  sendsPerMinute: number;
  /** Warns once when replies have waited this long with none going out. 0: never. */
  stallWarningSeconds: number;
  /** Jump to live goes ahead after this long even if its notice cannot be sent. */
  skipBarrierDeadlineSeconds: number;
  liveViewIntervalSeconds: number;
  liveViewTimeoutSeconds: number;
  /** The path of `toolbar.toml`. A missing file means the built-in layouts. */
  toolbarConfig: string | null;
  voiceAutosend: boolean;
  defaultProvider: string;
  defaultMode: "normal" | "yolo";
  /** Null offers every installed agent. */
  providersEnabled: readonly string[] | null;
  /** A typed start makes a worktree even without `@branch`. */
  newTopicWorktrees: boolean;
  instanceName: string | null;
}

export const DEFAULT_SETTINGS: TelegramSettings = {
  statusMode: "system",
  hideToolCalls: false,
  hideThinking: false,
  hideStatus: false,
  ackReaction: "👍",
  paneLifecycleNotify: false,
  adoptAgents: true,
  autodeleteDeadTopics: false,
  unboundWindowTtlMinutes: 0,
  sendsPerMinute: 20,
  stallWarningSeconds: 300,
  skipBarrierDeadlineSeconds: 600,
  liveViewIntervalSeconds: 5,
  liveViewTimeoutSeconds: 300,
  toolbarConfig: null,
  voiceAutosend: false,
  defaultProvider: "claude",
  defaultMode: "normal",
  providersEnabled: null,
  newTopicWorktrees: false,
  instanceName: null,
};

export interface Connection {
  token: string;
  /** Defaults to `https://api.telegram.org`. */
  apiRoot?: string;
  /** For a proxy. */
  agent?: Agent;
  /** Starred out of every text and file that is sent, as the token is. */
  secrets?: readonly string[];
}

export interface Upgrader {
  /** Installs the newest version and resolves with a line for the user. If it rejects, the old one stays. */
  install(): Promise<string>;
  /** Stops this process and starts the installed version. */
  restart(): void;
}

/** A topic that another program had bound. */
export interface ImportedTopic {
  chatId: number;
  threadId: number;
  /** Who bound it. */
  userId: number;
  sessionId: string;
  from: FeedStart;
  settings?: Partial<TopicSettings>;
}

export interface TelegramAdapterOptions extends Connection {
  sessions: Sessions;
  allowedUsers: readonly number[];
  /** Other groups are ignored, and adopted sessions get their topics here. */
  groupId?: number;
  /** Where adopted sessions get their topics when there is no `groupId`, such as a paired private chat. */
  homeChatId?: number;
  /** Holds `telegram.sqlite3`. */
  stateDirectory: string;
  logger?: Logger;
  /** A key that is left out or undefined keeps its default. */
  settings?: Partial<TelegramSettings>;
  assist?: Assist;
  /** The public HTTPS address of the web console. */
  miniAppUrl?: string;
  version?: string;
  upgrade?: Upgrader;
  /** Taken over before anything is adopted. A topic that is already known is left as it is. */
  imported?: {
    topics: readonly ImportedTopic[];
    favourites: readonly { userId: number; starred: readonly string[]; recent: readonly string[] }[];
  };
  /** Polling has ended for good: the token was refused, or another program kept polling for 90 s. */
  onFatal?(error: Error): void;
}
