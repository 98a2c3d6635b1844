export const AGENT_NAMES = ["claude", "codex", "gemini", "pi"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

interface HomeOptions {
  modelUrl: string;
  tmp: string;
  trusted: string[];
  /** Leaves the trust and sign-in dialogs in place. Telemetry and updates stay off. */
  firstRun: boolean;
}

interface Agent {
  package: string;
  /** Screens and record shapes belong to a version, so tests pin it. */
  version: string;
  /** On the screen once the agent takes a prompt. */
  ready: RegExp;
  /** Files by their path under HOME, and variables, that point the agent at the scripted model. */
  setUp(options: HomeOptions): { files: Record<string, string | object>; env: Record<string, string> };
}

const KEY = "dummy-key-for-the-scripted-server";
/** Agents copy these into their transcripts, and a chat view must never show them. */
const NOTES = "INJECTED-PROJECT-NOTES: keep answers short.\n";

const claude: Agent = {
  package: "@anthropic-ai/claude-code",
  version: "2.1.358",
  ready: /(mode|edits|permissions) on/,
  setUp: ({ modelUrl, tmp, trusted, firstRun }) => ({
    files: {
      // Without hasCompletedOnboarding, Claude tries its vendor's host and exits.
      ".claude.json": {
        hasCompletedOnboarding: true,
        theme: "dark",
        ...(!firstRun && {
          hasSeenAutoDefaultNudge: true,
          customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
          projects: Object.fromEntries(trusted.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
        }),
      },
      ".claude/settings.json": firstRun ? {} : { permissions: { defaultMode: "default" } },
      "project/CLAUDE.md": NOTES,
    },
    env: {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
      CLAUDE_CODE_TMPDIR: tmp,
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    },
  }),
};

const codex: Agent = {
  package: "@openai/codex",
  version: "0.177.4",
  ready: /Ask Codex/,
  setUp: ({ modelUrl, trusted, firstRun }) => ({
    files: {
      ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
${firstRun ? "" : 'approval_policy = "on-request"\nsandbox_mode = "read-only"'}
[model_providers.scripted]
name = "Scripted"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
[analytics]
enabled = false
[feedback]
enabled = false
[otel]
exporter = "none"
metrics_exporter = "none"
[tools.update_plan]
enabled = true
[features]
apps = false
plugins = false
remote_plugin = false
daemon_updates = false
in_app_updates = false
${(firstRun ? [] : trusted).map((folder) => `[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`).join("")}`,
      ".codex/app-server-daemon/settings.json": { updater: { autoUpdateEnabled: false } },
      "project/AGENTS.md": NOTES,
    },
    env: { SCRIPTED_API_KEY: KEY },
  }),
};

const gemini: Agent = {
  package: "@google/gemini-cli",
  version: "0.72.0",
  ready: /Type your message/,
  setUp: ({ modelUrl, trusted, firstRun }) => ({
    files: {
      ".gemini/settings.json": {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        ...(!firstRun && { security: { auth: { selectedType: "gemini-api-key" } } }),
      },
      ...(!firstRun && {
        ".gemini/trustedFolders.json": Object.fromEntries(trusted.map((folder) => [folder, "TRUST_FOLDER"])),
      }),
      "project/GEMINI.md": NOTES,
    },
    env: { GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_API_KEY: KEY },
  }),
};

const pi: Agent = {
  package: "@earendil-works/pi-coding-agent",
  version: "1.11.0",
  ready: /scripted-large/,
  setUp: ({ modelUrl }) => ({
    files: {
      ".pi/agent/models.json": {
        providers: {
          scripted: {
            baseUrl: modelUrl,
            api: "anthropic-messages",
            apiKey: KEY,
            models: ["scripted-large", "scripted-small"].map((id) => ({ id, reasoning: true })),
          },
        },
      },
      ".pi/agent/settings.json": {
        defaultProvider: "scripted",
        defaultModel: "scripted-large",
        enableAnalytics: false,
        compaction: { keepRecentTokens: 50 },
      },
      "project/AGENTS.md": NOTES,
    },
    env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" },
  }),
};

export const AGENTS: Record<AgentName, Agent> = { claude, codex, gemini, pi };
