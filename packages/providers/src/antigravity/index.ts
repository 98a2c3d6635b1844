import { join } from "node:path";
import type { AgentProvider } from "@ccgram/session-core/ports";
import { hasFlag, programArguments } from "../shared/argv.js";
import { builtinCommands } from "../shared/commands.js";
import { commandOverride, conversationArgument, findExecutable, launchLine } from "../shared/launch.js";
import { refused } from "../shared/outcomes.js";
import { agentFolder, type ProviderSettings } from "../shared/settings.js";
import { guardedText, pasteAndSubmit } from "../shared/submit.js";
import { agentToolbar } from "../shared/toolbar.js";
import { createLocator, pastConversations } from "./conversations.js";
import { readUnknownScreen } from "./screen.js";
import { antigravityTranscript } from "./transcript.js";

const NAMES = ["agy", "antigravity"];
const YOLO = "--dangerously-skip-permissions";
const HOME_FOLDERS = [
  ".gemini/antigravity-cli",
  ".antigravity",
  ".config/antigravity",
  ".local/share/antigravity",
];
const HOME_BINS = [".local/bin", ".gemini/antigravity-cli/bin", ".antigravity/bin"];
const SYSTEM_BINS = ["/usr/local/bin", "/opt/homebrew/bin", "/usr/bin"];

/** Its input box cannot be watched, so the pause is long enough for any agent that we could measure. */
const PASTE_GAP_MS = 300;

const COMMANDS = {
  clear: "Start a new chat",
  compress: "Summarise the conversation to free context",
  stats: "Show token use",
  "model*": "Choose the model",
  plan: "Switch to Plan mode",
  "chat*": "Manage saved chats",
  "rewind*": "Go back to an earlier message",
  "agents*": "Manage subagents",
  "settings*": "Change settings",
  permissions: "Manage permissions",
  help: "List the commands",
  mcp: "Manage MCP servers",
  memory: "Show the project notes",
  skills: "Manage skills",
  tools: "List the tools",
  quit: "Quit Antigravity",
};

async function findBinary(settings: ProviderSettings): Promise<string | null> {
  for (const name of NAMES) if (await findExecutable(settings, name)) return name;
  for (const folder of [...HOME_BINS.map((bin) => join(settings.home, bin)), ...SYSTEM_BINS]) {
    for (const name of NAMES)
      if (await findExecutable(settings, join(folder, name))) return join(folder, name);
  }
  return null;
}

/** Built from a description of the agent, which cannot run without an account. */
export function createAntigravityProvider(settings: ProviderSettings): AgentProvider {
  const dataFolder = settings.env["CCGRAM_ANTIGRAVITY_DATA_DIR"]?.trim();
  const roots = dataFolder
    ? [".", "brain"].map((folder) => join(agentFolder(settings.home, dataFolder, "."), folder))
    : HOME_FOLDERS.map((folder) => join(settings.home, folder, "brain"));
  return {
    kind: "agent",
    name: "antigravity",
    label: "Antigravity",
    program: "agy",
    aliases: ["agy", "ag"],
    toolbar: agentToolbar("esc", "tab", "model"),
    canYolo: true,
    shortcuts: ["stats", "compress"],
    transcript: antigravityTranscript,
    hooks: null,
    input: {
      enterApproves: true,
      interruptKey: "Escape",
      hold: ({ state }) => (state === "working" || state === "blocked" ? "working" : null),
      submit: (prompt, keyboard) =>
        pasteAndSubmit(keyboard, { pieces: [guardedText(prompt)], gapMs: PASTE_GAP_MS }),
      answer: async () => refused("Antigravity's dialogs are answered with the key pad."),
    },
    matches(argv) {
      const args = programArguments(argv, { names: NAMES });
      return args !== null && !hasFlag(args, "-p", "--print", "-h", "--help", "--version");
    },
    isYolo: (argv) => hasFlag(argv, YOLO),
    isInstalled: async () =>
      (commandOverride(settings, "antigravity") ?? (await findBinary(settings))) !== null,
    async launch({ from, yolo }) {
      const args = [
        ...(from.type === "resume" ? ["--conversation", conversationArgument(from.conversationId)] : []),
        ...(from.type === "continue" ? ["--continue"] : []),
        ...(yolo ? [YOLO] : []),
      ];
      return launchLine(settings, "antigravity", args, (await findBinary(settings)) ?? "agy");
    },
    locate: createLocator(roots),
    readScreen: readUnknownScreen,
    commands: async () => builtinCommands(COMMANDS),
    pastConversations: (query) => pastConversations(roots, query),
  };
}
