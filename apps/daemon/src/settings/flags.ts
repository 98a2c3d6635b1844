import type { SettingName } from "./schema.js";

/** The settings that `run` also takes as flags. Apart from the schema, so that `--help` loads no zod. */
export const FLAGS = {
  ALLOWED_USERS: "--allowed-users <ids>",
  CCGRAM_GROUP_ID: "--group-id <id>",
  CCGRAM_INSTANCE_NAME: "--instance-name <name>",
  CCGRAM_LOG_LEVEL: "--log-level <level>",
  CCGRAM_MULTIPLEXER: "--multiplexer <name>",
  TMUX_SESSION_NAME: "--tmux-session <name>",
  CCGRAM_PROVIDER: "--provider <name>",
  CLAUDE_CONFIG_DIR: "--claude-config-dir <folder>",
  MONITOR_POLL_INTERVAL: "--monitor-interval <seconds>",
  UNBOUND_WINDOW_TTL_MINUTES: "--unbound-window-ttl <minutes>",
  CCGRAM_SHOW_HIDDEN_DIRS: "--show-hidden-dirs",
  CCGRAM_STATUS_MODE: "--status-mode <mode>",
  CCGRAM_HIDE_TOOL_CALLS: "--hide-tool-calls",
  CCGRAM_HIDE_THINKING: "--hide-thinking",
  CCGRAM_ACK_REACTION: "--ack-reaction <emoji>",
  CCGRAM_LIVE_VIEW_INTERVAL: "--live-view-interval <seconds>",
  CCGRAM_LIVE_VIEW_TIMEOUT: "--live-view-timeout <seconds>",
  CCGRAM_PROMPT_MODE: "--prompt-mode <mode>",
  CCGRAM_WHISPER_PROVIDER: "--whisper-provider <name>",
  CCGRAM_WHISPER_BASE_URL: "--whisper-base-url <url>",
  CCGRAM_WHISPER_MODEL: "--whisper-model <name>",
  CCGRAM_WHISPER_LANGUAGE: "--whisper-language <code>",
  CCGRAM_TOPIC_DISCOVERY: "--topic-discovery <mode>",
} as const satisfies Partial<Record<SettingName, string>>;

/** `--group-id <id>` is `groupId` among the parsed options. */
export function optionKey(flag: string): string {
  return flag.replace(/^--| .*$/g, "").replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}
