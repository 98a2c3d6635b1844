import { join } from "node:path";
import type { AgentProvider, LaunchOptions } from "@ccgram/session-core/ports";
import * as z from "zod";
import { firstOperand, flagValue, hasFlag, programArguments } from "../shared/argv.js";
import { builtinCommands, commandsIn, mergeCommands, skillsIn } from "../shared/commands.js";
import { readEnd } from "../shared/files.js";
import { conversationArgument, isInstalled, launchLine } from "../shared/launch.js";
import { agentFolder, type ProviderSettings } from "../shared/settings.js";
import { agentToolbar } from "../shared/toolbar.js";
import { pastChats } from "./chats.js";
import { geminiHooks } from "./hooks.js";
import { geminiInput } from "./input.js";
import { createLocator } from "./locate.js";
import { readGeminiScreen } from "./screen.js";
import { geminiTranscript } from "./transcript.js";

const PROGRAM = { names: ["gemini"], path: /\/gemini-cli\/(dist\/index|bundle\/gemini)\.js$/ };

const VALUE_FLAGS =
  `-m --model -i --prompt-interactive -w --worktree --approval-mode --policy --admin-policy -e
  --extensions -r --resume --session-file --session-id --include-directories -o --output-format`.split(/\s+/);
const ONE_OFF_FLAGS = `-p --prompt --acp --experimental-acp -l --list-extensions --list-models --list-sessions
  --delete-session -v --version -h --help`.split(/\s+/);
const SUBCOMMANDS = "mcp extensions extension skills skill hooks hook gemma models".split(" ");

const COMMANDS = {
  clear: "Start a new chat",
  compress: "Summarise the conversation to free context",
  stats: "Show token use",
  "model*": "Choose the model",
  plan: "Switch to Plan mode",
  "resume*": "Resume a saved chat",
  "chat*": "Save, list or resume checkpoints",
  "rewind*": "Go back to an earlier message",
  about: "Show the version and the account",
  "agents*": "Manage subagents",
  "auth*": "Change how Gemini signs in",
  bug: "Report a bug",
  commands: "Manage custom commands",
  copy: "Copy the last reply",
  directory: "Manage the workspace's folders",
  docs: "Open the documentation",
  "editor*": "Choose the external editor",
  "extensions*": "Manage extensions",
  help: "List the commands",
  hooks: "Manage hooks",
  "ide*": "Manage the IDE connection",
  init: "Create a GEMINI.md",
  mcp: "Manage MCP servers",
  memory: "Show or reload the project notes",
  permissions: "Manage folder trust",
  policies: "List the policies",
  "privacy*": "Show the privacy notice",
  quit: "Quit Gemini",
  "settings*": "Change settings",
  skills: "Manage skills",
  "theme*": "Choose the theme",
  tools: "List the tools",
  vim: "Switch vim mode on or off",
};

/** Other names of built-in commands. Gemini's suggestions show only the main one. */
const ALIASES = "new summarize compact dir statusline exit load usage bg background".split(" ");

function isInteractive(argv: readonly string[]): boolean {
  const args = programArguments(argv, PROGRAM);
  return (
    args !== null &&
    !hasFlag(args, ...ONE_OFF_FLAGS) &&
    !SUBCOMMANDS.includes(firstOperand(args, VALUE_FLAGS) ?? "")
  );
}

function launchArguments({ from, yolo }: LaunchOptions): string[] {
  const resumed = from.type === "resume" ? conversationArgument(from.conversationId) : "latest";
  return [...(from.type === "fresh" ? [] : ["--resume", resumed]), ...(yolo ? ["--yolo"] : [])];
}

const CommandFile = z.object({ description: z.string() });

async function describeCommand(path: string): Promise<string> {
  const { parse } = await import("smol-toml");
  try {
    return CommandFile.parse(parse(await readEnd(path, "head", 256 * 1024))).description;
  } catch {
    return "";
  }
}

export function createGeminiProvider(settings: ProviderSettings): AgentProvider {
  const geminiHome = join(agentFolder(settings.home, settings.env["GEMINI_CLI_HOME"], "."), ".gemini");
  const builtins = builtinCommands(COMMANDS);
  const builtinNames = new Set([...builtins.map(({ name }) => name), ...ALIASES]);
  return {
    kind: "agent",
    name: "gemini",
    label: "Gemini",
    aliases: [],
    toolbar: agentToolbar("mode", "yolo", "esc"),
    canYolo: true,
    shortcuts: ["stats", "compress"],
    transcript: geminiTranscript,
    input: geminiInput((name) => builtinNames.has(name)),
    hooks: geminiHooks(geminiHome),
    matches: isInteractive,
    // Gemini starts itself again with a larger heap.
    isOwnChild: isInteractive,
    isYolo: (argv) => hasFlag(argv, "-y", "--yolo") || flagValue(argv, "--approval-mode") === "yolo",
    isInstalled: () => isInstalled(settings, "gemini"),
    launch: async (options) => launchLine(settings, "gemini", launchArguments(options)),
    locate: createLocator(settings.home, geminiHome),
    readScreen: readGeminiScreen,
    commands: (cwd) =>
      mergeCommands(
        builtins,
        ...[join(cwd, ".gemini"), geminiHome].flatMap((folder) => [
          commandsIn(join(folder, "commands"), "**/*.toml", describeCommand),
          skillsIn(join(folder, "skills")),
        ]),
      ),
    pastConversations: (query) => pastChats(geminiHome, query),
  };
}
