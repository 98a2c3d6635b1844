import { join } from "node:path";
import type { AgentProvider } from "@ccgram/session-core/ports";
import { firstOperand, flagValue, hasFlag, programArguments } from "../shared/argv.js";
import { conversationArgument, isInstalled, launchLine } from "../shared/launch.js";
import type { ProviderSettings } from "../shared/settings.js";
import { agentToolbar } from "../shared/toolbar.js";
import { answerDialog } from "./answers.js";
import { claudeCommands } from "./commands.js";
import { claudeHooks } from "./hooks.js";
import { configFolder, locateClaude } from "./locate.js";
import { pastClaudeConversations } from "./past.js";
import { holdPrompt, submitPrompt, vimInterruptKey } from "./prompts.js";
import { readClaudeScreen } from "./screen.js";
import { claudeTranscript } from "./transcript.js";

/** The native installer names its executables after their version. */
const PROGRAM = { names: ["claude"], path: /\/claude-code\/cli[\w-]*\.c?js$|\/claude\/versions\/[\d.]+$/ };
const YOLO = "--dangerously-skip-permissions";
const ONE_OFF_FLAGS = ["-p", "--print", "-v", "--version", "-h", "--help"];
const VALUE_FLAGS = [
  "--agent",
  "--add-dir",
  "--model",
  "-n",
  "--name",
  "-r",
  "--resume",
  "-w",
  "--worktree",
  "-d",
  "--debug",
];
const SUBCOMMAND =
  /^(agents|auth|auto-mode|config|doctor|gateway|import|install|kill|logs|mcp|plugins?|purge|remote-control|respawn|rm|setup-token|stop|ultrareview|update|upgrade)$/;

function matches(argv: readonly string[]): boolean {
  const args = programArguments(argv, PROGRAM);
  return (
    args !== null &&
    !hasFlag(args, ...ONE_OFF_FLAGS) &&
    !SUBCOMMAND.test(firstOperand(args, VALUE_FLAGS) ?? "")
  );
}

export function createClaudeProvider(settings: ProviderSettings): AgentProvider {
  const config = configFolder(settings);
  const withOwnState = new Set<number | null | undefined>();
  return {
    kind: "agent",
    name: "claude",
    label: "Claude",
    aliases: ["c", "cc"],
    toolbar: agentToolbar("mode", "think", "esc"),
    shortcuts: ["context", "compact"],
    canYolo: true,
    matches,
    isYolo: (argv) => hasFlag(argv, YOLO) || flagValue(argv, "--permission-mode") === "bypassPermissions",
    isInstalled: () => isInstalled(settings, "claude"),
    launch: async ({ yolo, from }) =>
      launchLine(settings, "claude", [
        ...(from.type === "resume" ? ["--resume", conversationArgument(from.conversationId)] : []),
        ...(from.type === "continue" ? ["--continue"] : []),
        ...(yolo ? [YOLO] : []),
      ]),
    async locate(context) {
      const located = await locateClaude(settings, context);
      const pid = context.processes[0]?.pid;
      if (located.state === null) withOwnState.delete(pid);
      else withOwnState.add(pid);
      return located;
    },
    transcript: claudeTranscript,
    readScreen: readClaudeScreen,
    input: {
      enterApproves: false,
      interruptKey: "Escape",
      interruptKeyFor: vimInterruptKey,
      hold: (view, [process]) => holdPrompt(view, process, withOwnState.has(process?.pid)),
      submit: submitPrompt,
      answer: answerDialog,
    },
    hooks: claudeHooks(config),
    arrivals: { folder: join(config, "sessions"), pattern: /^\d+\.json$/ },
    commands: (cwd) => claudeCommands(config, cwd),
    pastConversations: pastClaudeConversations(config),
  };
}
