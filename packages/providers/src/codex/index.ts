import { join } from "node:path";
import type { AgentProvider, LaunchOptions } from "@ccgram/session-core/ports";
import { firstOperand, hasFlag, programArguments } from "../shared/argv.js";
import { builtinCommands, mergeCommands, skillsIn } from "../shared/commands.js";
import { readRecords } from "../shared/files.js";
import { conversationArgument, isInstalled, launchLine } from "../shared/launch.js";
import { firstPrompt, listPast } from "../shared/past.js";
import { agentFolder, type ProviderSettings } from "../shared/settings.js";
import { agentToolbar } from "../shared/toolbar.js";
import { codexHooks } from "./hooks.js";
import { codexInput } from "./input.js";
import { createLocator, TITLE_SETTING } from "./locate.js";
import { createRollouts } from "./rollouts.js";
import { readCodexScreen } from "./screen.js";
import { codexTranscript } from "./transcript.js";

const PROGRAM = { names: ["codex"], path: /(^|\/)codex-(x86_64|aarch64)-[\w-]+$/ };
const YOLO = "--dangerously-bypass-approvals-and-sandbox";

const VALUE_FLAGS =
  `-c --config --enable --disable --remote --remote-auth-token-env --env -i --image -m --model
  --local-provider -p --profile -s --sandbox -C --cd --add-dir -a --ask-for-approval`.split(/\s+/);

/** Subcommands without the chat screen. Any other first word is `resume`, `fork`, `agents` or a prompt. */
const NOT_INTERACTIVE =
  `exec e review login logout mcp mcp-server plugin app app-server remote-control completion
  update doctor sandbox debug apply a queue archive delete unarchive migrate-rollouts migrate-nfs-db exec-server
  cloud features help`.split(/\s+/);

const COMMANDS = {
  clear: "Start a new chat",
  new: "Start a new chat and keep the screen",
  compact: "Summarise the conversation to free context",
  status: "Show the model, the limits and token use",
  "model*": "Choose the model and its effort",
  "permissions*": "Choose what Codex may do without asking",
  plan: "Switch to Plan mode",
  "review*": "Review the current changes",
  diff: "Show the git diff",
  "resume*": "Resume a saved chat",
  fork: "Branch this chat",
  side: "Ask something on the side",
  rename: "Rename this chat",
  init: "Create an AGENTS.md",
  mention: "Mention a file",
  copy: "Copy the last reply",
  mcp: "List MCP tools",
  "skills*": "Use a skill",
  "personality*": "Choose a style of reply",
  "statusline*": "Choose what the status line shows",
  "feedback*": "Send feedback",
};

function isInteractive(argv: readonly string[]): boolean {
  const args = programArguments(argv, PROGRAM);
  if (args === null || hasFlag(args, "-h", "--help", "-V", "--version")) return false;
  // Codex also runs itself as a helper, with a flag of this form.
  return (
    !args[0]?.startsWith("--codex-run-as") && !NOT_INTERACTIVE.includes(firstOperand(args, VALUE_FLAGS) ?? "")
  );
}

function launchArguments({ from, yolo }: LaunchOptions): string[] {
  const resumed = from.type === "resume" ? conversationArgument(from.conversationId) : "--last";
  // Under the shared daemon, hooks and commands get the variables of whichever pane started it.
  return [
    ...(from.type === "fresh" ? [] : ["resume", resumed]),
    "--no-daemon",
    "-c",
    TITLE_SETTING,
    ...(yolo ? [YOLO] : []),
  ];
}

export function createCodexProvider(settings: ProviderSettings): AgentProvider {
  const codexHome = agentFolder(settings.home, settings.env["CODEX_HOME"], ".codex");
  const rollouts = createRollouts();
  const offeredSkills = new Set<string>();
  return {
    kind: "agent",
    name: "codex",
    label: "Codex",
    aliases: ["cx"],
    toolbar: agentToolbar("esc", "tab", "mode"),
    canYolo: true,
    shortcuts: ["status", "compact"],
    transcript: codexTranscript,
    input: codexInput((name) => offeredSkills.has(name)),
    hooks: codexHooks(codexHome),
    matches: isInteractive,
    // The npm launcher's child is the native program. A `codex` that the model runs is a shell's child.
    isOwnChild: isInteractive,
    isYolo: (argv) => hasFlag(argv, YOLO, "--yolo"),
    isInstalled: () => isInstalled(settings, "codex"),
    launch: async (options) => launchLine(settings, "codex", launchArguments(options)),
    locate: createLocator(settings.home, codexHome, rollouts),
    readScreen: readCodexScreen,
    async commands(cwd) {
      const commands = await mergeCommands(
        builtinCommands(COMMANDS),
        ...[join(cwd, ".agents"), join(cwd, ".codex"), join(settings.home, ".agents"), codexHome].map(
          (folder) => skillsIn(join(folder, "skills")),
        ),
      );
      for (const { name, source } of commands) if (source === "skill") offeredSkills.add(name);
      return commands;
    },
    pastConversations: async (query) =>
      listPast("codex", await rollouts.files(join(codexHome, "sessions"), "all"), query, async (path) => {
        const thread = await rollouts.thread(path);
        if (!thread?.isInteractive || (query.directory ?? thread.cwd) !== thread.cwd) return null;
        const summary = firstPrompt(await readRecords(path, "head", 512 * 1024), codexTranscript);
        return summary === null ? null : { id: thread.id, directory: thread.cwd, summary };
      }),
  };
}
