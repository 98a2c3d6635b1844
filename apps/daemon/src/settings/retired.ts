const TRUST = "ccgram never answers a trust or bypass dialog for you; it shows it";
const PICKERS = "the new-topic dialogue shows each step when it applies";

/** Settings of the original ccgram that are accepted and do nothing, each with the reason. */
export const RETIRED: Readonly<Record<string, string>> = {
  CCGRAM_NESTED_SESSION_GRACE_SEC: "a nested agent is told apart by its process",
  CCGRAM_YOLO_CONFIRMATION_TIMEOUT: TRUST,
  CCGRAM_AUTOSTART_TRUST: TRUST,
  CCGRAM_CLAUDE_AUTOSTART: TRUST,
  CCGRAM_CODEX_AUTOSTART: TRUST,
  CCGRAM_GEMINI_AUTOSTART: TRUST,
  CCGRAM_PI_AUTOSTART: TRUST,
  CCGRAM_ANTIGRAVITY_AUTOSTART: TRUST,
  CCGRAM_EPHEMERAL_TOOLS: "each topic chooses how tool calls are shown",
  CCGRAM_STARTUP_REPLAY_MAX_KB: "a backlog is delivered unless you choose Jump to live",
  CCGRAM_WORKSPACE_PICKER: PICKERS,
  CCGRAM_BIND_PICKER: PICKERS,
  CCGRAM_DIR_BROWSER_ALL_DIRS: "the browser lists every folder",
  CCGRAM_TOPIC_EMOJI_CONFIG: "the signs in titles are fixed, and CCGRAM_STATUS_MODE chooses between two sets",
};
