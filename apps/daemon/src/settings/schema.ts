import { AGENT_NAMES, PROVIDER_NAMES } from "@ccgram/providers";
import * as z from "zod";
import { BACKEND_NAMES } from "../run/backends.js";
import * as is from "./values.js";

interface SettingInfo {
  about: string;
  allowed: string;
  paths: is.Kind<unknown>["paths"];
  /** As a user would write it. */
  fallback?: string;
  /** Never shown, logged or handed to a terminal. */
  secret?: boolean;
}

type Documented<T> = T & { info: SettingInfo };

function optional<T>(
  { schema, allowed, paths }: is.Kind<T>,
  about: string,
  secret = false,
): Documented<z.ZodOptional<z.ZodType<T, string>>> {
  return Object.assign(schema.optional(), { info: { about, allowed, paths, secret } });
}

function preset<T>(
  { schema, allowed, paths }: is.Kind<T>,
  fallback: string,
  about: string,
): Documented<z.ZodPrefault<z.ZodType<T, string>>> {
  return Object.assign(schema.prefault(fallback), { info: { about, allowed, paths, fallback } });
}

const secret = (about: string, kind = is.text): ReturnType<typeof optional<string>> =>
  optional(kind, about, true);
const off = (about: string): ReturnType<typeof preset<boolean>> => preset(is.yesOrNo, "false", about);
const web = is.url("https", "http");
const seconds = (min: number): is.Kind<number> => is.number(min, 86400);

const launchCommands = Object.fromEntries(
  AGENT_NAMES.map((name) => [
    `CCGRAM_${name.toUpperCase()}_COMMAND`,
    optional(is.text, `The command line that starts ${name}. Unset: its usual program.`),
  ]),
) as Record<`CCGRAM_${Uppercase<(typeof AGENT_NAMES)[number]>}_COMMAND`, ReturnType<typeof optional<string>>>;

const telegram = {
  TELEGRAM_BOT_TOKEN: secret("Without it, ccgram runs with the web console alone.", is.botToken),
  ALLOWED_USERS: optional(is.userIds, "Who may use the bot. Needed with a token."),
  CCGRAM_GROUP_ID: optional(is.groupId, "The group that gets new topics. Other groups are then ignored."),
  CCGRAM_HOME_CHAT_ID: optional(
    is.chatId,
    "Without a group id, the chat that gets new topics. `ccgram setup` sets it.",
  ),
  CCGRAM_INSTANCE_NAME: optional(
    is.text,
    "What this daemon calls itself when it says goodbye. Unset: `ccgram`.",
  ),
  CCGRAM_TELEGRAM_SENDS_PER_MINUTE: preset(
    is.wholeNumber(1, 1000000),
    "20",
    "Sends and edits in one group. Telegram allows about 20.",
  ),
  CCGRAM_TELEGRAM_API_URL: preset(web, "https://api.telegram.org", "The Bot API server."),
};

const daemon = {
  CCGRAM_DIR: preset(is.path, "~/.ccgram", "Settings and state. Not read from the `.env` inside it."),
  CCGRAM_LOG_LEVEL: preset(
    is.oneOf(["debug", "info", "warning", "error"], { warn: "warning", critical: "error" }),
    "info",
    "`-v` sets debug.",
  ),
  CCGRAM_UPGRADE_COMMAND: optional(
    is.text,
    "A shell command that `/upgrade` runs instead of its own update.",
  ),
  MONITOR_POLL_INTERVAL: optional(
    seconds(0.5),
    "Seconds between the sweeps that repair what a watch missed. Unset: 30.",
  ),
  CCGRAM_STATUS_POLL_INTERVAL: optional(seconds(0.5), "The same. The shorter of the two counts."),
};

const terminals = {
  CCGRAM_MULTIPLEXER: optional(
    is.oneOf(BACKEND_NAMES),
    "Unset: tmux if it is installed, else pty, the built-in terminal.",
  ),
  TMUX_SESSION_NAME: optional(
    is.text,
    "Agents in this session get topics. Unset: the one ccgram runs in, else `ccgram`.",
  ),
  TMUX_TMPDIR: optional(is.path, "Where tmux keeps its socket."),
  HERDR_SOCKET_PATH: optional(is.path, "Unset: asked of `herdr`."),
  AGTERM_SOCKET: optional(is.path, "Unset: found by `agtermctl`."),
  CCGRAM_AGTERM_WORKSPACES: preset(is.list, "ccgram", "Agents in these workspaces get topics. `*` is all."),
};

const agents = {
  CCGRAM_PROVIDER: preset(is.oneOf(PROVIDER_NAMES), "claude", "The agent that is offered first."),
  CCGRAM_PROVIDERS_ENABLED: optional(
    is.someOf(PROVIDER_NAMES),
    "The agents that can be started. Unset: all.",
  ),
  CCGRAM_DEFAULT_MODE: preset(
    is.oneOf(["normal", "yolo"]),
    "normal",
    "For a typed start that names no mode.",
  ),
  ...launchCommands,
  CLAUDE_CONFIG_DIR: optional(is.path, "Claude Code's folder, if not `~/.claude`."),
  CODEX_HOME: optional(is.path, "Codex's folder, if not `~/.codex`."),
  PI_CODING_AGENT_DIR: optional(is.path, "Pi's folder, if not `~/.pi/agent`."),
  CCGRAM_ANTIGRAVITY_DATA_DIR: optional(is.path, "Antigravity's folder, if it is not found."),
  CCGRAM_PROMPT_MODE: preset(is.oneOf(["wrap", "replace"]), "wrap", "How a shell's prompt gets its marker."),
  CCGRAM_PROMPT_MARKER: preset(is.text, "ccgram", "The prompt's prefix in `replace` mode."),
};

const topics = {
  CCGRAM_TOPIC_DISCOVERY: preset(
    is.oneOf(["auto", "marked"]),
    "auto",
    "With `marked`, an agent gets a topic only when you ask for it in Telegram.",
  ),
  CCGRAM_AUTODELETE_DEAD_TOPICS: off(
    "Deletes a topic when its window is gone and its last output is delivered.",
  ),
  UNBOUND_WINDOW_TTL_MINUTES: preset(
    is.wholeNumber(0, 525600),
    "0",
    "Closes a window that ccgram started, this long after it lost its topic. 0 is never.",
  ),
  CCGRAM_STATUS_MODE: preset(
    is.oneOf(["system", "user"]),
    "system",
    "Green means working (`system`) or ready for you (`user`).",
  ),
  CCGRAM_HIDE_TOOL_CALLS: off("Hides tool calls, unless a topic says otherwise."),
  CCGRAM_HIDE_THINKING: off("Hides the agent's thinking."),
  CCGRAM_HIDE_STATUS: off("Hides the status message. Replies and requests still arrive."),
  CCGRAM_ACK_REACTION: optional(
    is.reaction,
    "Marks a message that the agent has taken. ✅ is not a reaction. Unset: 👍.",
  ),
  CCGRAM_PANE_LIFECYCLE_NOTIFY: off("Says when a pane opens or closes."),
  CCGRAM_DELIVERY_WATCH_GAP_KB: optional(
    is.wholeNumber(0, 1e9),
    "0 turns off the warning that replies are stuck. It goes by their age, so other values change nothing.",
  ),
  CCGRAM_SKIP_BARRIER_DEADLINE_S: preset(
    seconds(60),
    "600",
    "Seconds after which Jump to live goes ahead even if its notice cannot be sent.",
  ),
  CCGRAM_LIVE_VIEW_INTERVAL: preset(seconds(1), "5", "Seconds between pictures of the live view."),
  CCGRAM_LIVE_VIEW_TIMEOUT: preset(seconds(1), "300", "Seconds until the live view stops."),
  CCGRAM_TOOLBAR_CONFIG: optional(is.path, "Unset: `toolbar.toml` in `CCGRAM_DIR`."),
};

const folders = {
  CCGRAM_PROJECTS_ROOTS: optional(
    is.pathList,
    "Where projects are looked for. Unset: `~/Workspace`, else `~`.",
  ),
  CCGRAM_SHOW_HIDDEN_DIRS: off("Lists folders whose names start with a dot."),
  CCGRAM_NEW_TOPIC_WORKTREES: off("Gives each typed start a git worktree of its own."),
  CCGRAM_SEND_SEARCH_DEPTH: preset(is.wholeNumber(1, 100), "5", "How many folders deep `/send` searches."),
  CCGRAM_SEND_MAX_RESULTS: preset(is.wholeNumber(1, 10000), "50", "How many files `/send` offers."),
};

const models = {
  CCGRAM_LLM_PROVIDER: optional(
    is.oneOf(["openai", "xai", "deepseek", "anthropic", "groq", "ollama"]),
    "Turns plain words into shell commands.",
  ),
  CCGRAM_LLM_API_KEY: secret("Unset: the vendor's own variable, such as `XAI_API_KEY`."),
  CCGRAM_LLM_BASE_URL: optional(web, "Unset: the vendor's."),
  CCGRAM_LLM_MODEL: optional(is.text, "Unset: a small model of the vendor."),
  CCGRAM_LLM_TIMEOUT: preset(seconds(1), "60", "Seconds to wait for a command."),
  CCGRAM_LLM_TEMPERATURE: preset(is.number(0, 2), "0.1", "Higher gives more varied suggestions."),
  CCGRAM_WHISPER_PROVIDER: optional(is.oneOf(["openai", "groq"]), "Turns voice messages into text."),
  CCGRAM_WHISPER_API_KEY: secret("Unset: `OPENAI_API_KEY` or `GROQ_API_KEY`."),
  CCGRAM_WHISPER_BASE_URL: optional(web, "Any server with OpenAI's interface."),
  CCGRAM_WHISPER_MODEL: optional(is.text, "Unset: `whisper-1`, or `whisper-large-v3` on Groq."),
  CCGRAM_WHISPER_LANGUAGE: optional(is.text, "A language code. Unset: detected."),
  CCGRAM_WHISPER_TIMEOUT: preset(seconds(1), "60", "Seconds to wait for a transcription."),
  CCGRAM_VOICE_AUTOSEND: off("Sends a transcription without asking."),
  CCGRAM_TTS_PROVIDER: optional(is.oneOf(["edge", "openai"]), "Reads replies aloud."),
  CCGRAM_TTS_VOICE: optional(is.text, "Unset: the vendor's usual voice."),
  CCGRAM_TTS_TIMEOUT: preset(seconds(1), "60", "Seconds to wait for a spoken reply."),
  CCGRAM_TTS_MODEL: optional(is.text, "OpenAI only. Unset: `gpt-4o-mini-tts`."),
  CCGRAM_TTS_BASE_URL: optional(web, "Any server with OpenAI's interface."),
  CCGRAM_TTS_API_KEY: secret("Unset: `OPENAI_API_KEY`."),
  OPENAI_API_KEY: secret("Used where no `CCGRAM_…_API_KEY` is set."),
  GROQ_API_KEY: secret("The same, for Groq."),
  XAI_API_KEY: secret("The same, for xAI."),
  DEEPSEEK_API_KEY: secret("The same, for DeepSeek."),
  ANTHROPIC_API_KEY: secret("The same, for Anthropic."),
};

const api = {
  CCGRAM_API_PORT: optional(
    is.port,
    "The web console and API, on loopback. Unset: 8765 with no bot token, else off.",
  ),
  CCGRAM_API_HOSTS: optional(
    is.hosts,
    "The exact `Host` headers to accept, such as a tunnel's name, instead of loopback's.",
  ),
  CCGRAM_API_ORIGINS: optional(is.list, "Other web origins that may call the API."),
  CCGRAM_MINIAPP_BASE_URL: optional(
    is.httpsSite,
    "The public HTTPS address of the console. Turns the Mini App on.",
  ),
  CCGRAM_MINIAPP_HOST: preset(is.text, "127.0.0.1", "The address that the Mini App listens on."),
  CCGRAM_MINIAPP_PORT: preset(is.port, "8765", "Its port."),
};

const proxies = {
  HTTPS_PROXY: secret("The proxy for Telegram and the model services. Lower case works too.", is.proxy),
  HTTP_PROXY: secret("The same, for a server on plain HTTP.", is.proxy),
  ALL_PROXY: secret("Used where the one above is not set.", is.proxy),
  NO_PROXY: optional(is.text, "Hosts that are reached directly."),
};

/** Where the web console listens when there is no bot token. */
export const CONSOLE_PORT = 8765;

/** The sections of the reference page and of `.env.example`. */
export const SECTIONS: Record<string, Record<string, { info: SettingInfo }>> = {
  Telegram: telegram,
  Daemon: daemon,
  Terminals: terminals,
  Agents: agents,
  Topics: topics,
  "Folders and files": folders,
  "Voice and command suggestions": models,
  "Web console, API and Mini App": api,
  Proxies: proxies,
};

export const Settings = z.object({
  ...telegram,
  ...daemon,
  ...terminals,
  ...agents,
  ...topics,
  ...folders,
  ...models,
  ...api,
  ...proxies,
});
export type Settings = z.output<typeof Settings>;
export type SettingName = keyof typeof Settings.shape;

export const SETTING_NAMES = Object.keys(Settings.shape) as SettingName[];
export const infoOf = (name: SettingName): SettingInfo => Settings.shape[name].info;
