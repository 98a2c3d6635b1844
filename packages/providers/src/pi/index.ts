import { resolve } from "node:path";
import type { AgentProvider } from "@ccgram/session-core/ports";
import { flagValue, hasFlag, programArguments } from "../shared/argv.js";
import { conversationArgument, isInstalled, launchLine } from "../shared/launch.js";
import type { ProviderSettings } from "../shared/settings.js";
import { agentToolbar } from "../shared/toolbar.js";
import { piCommands } from "./commands.js";
import { PiExtension } from "./extension.js";
import { piInput } from "./input.js";
import { createPiLocator } from "./locate.js";
import { readPiScreen } from "./screen.js";
import { pastPiConversations, piFolder } from "./sessions.js";
import { piTranscript } from "./transcript.js";

const PROGRAM = { names: ["pi"], path: /\/pi-coding-agent\/dist\/(bundle\/)?cli\.js$/ };
const ONE_OFF_FLAGS = ["-p", "--print", "-v", "--version", "-h", "--help", "--export", "--list-models"];
const SUBCOMMAND = /^(install|remove|uninstall|update|list|config|auth|mcp)$/;

function matches(argv: readonly string[]): boolean {
  const args = programArguments(argv, PROGRAM);
  if (!args || hasFlag(args, ...ONE_OFF_FLAGS) || SUBCOMMAND.test(args[0] ?? "")) return false;
  return !/^(rpc|json)$/.test(flagValue(args, "--mode") ?? "");
}

export function createPiProvider(settings: ProviderSettings): AgentProvider {
  const { home, env } = settings;
  const variable = (name: string): string | undefined => env[name];
  const folder = piFolder(home, variable);
  const extension = new PiExtension(resolve(settings.stateDirectory, "pi"));
  return {
    kind: "agent",
    name: "pi",
    label: "Pi",
    aliases: [],
    toolbar: agentToolbar("esc", "tab", "model"),
    shortcuts: ["session", "compact"],
    // Pi asks for no permission, so there is nothing to skip.
    canYolo: false,
    isYolo: () => false,
    matches,
    isInstalled: () => isInstalled(settings, "pi"),
    launch: async ({ from }) =>
      launchLine(settings, "pi", [
        ...(from.type === "resume" ? ["--session", conversationArgument(from.conversationId)] : []),
        ...(from.type === "continue" ? ["--continue"] : []),
        "-e",
        await extension.prepareForLaunch(),
      ]),
    locate: createPiLocator(settings, extension),
    transcript: piTranscript,
    readScreen: readPiScreen,
    input: piInput(extension),
    hooks: extension.installer(folder),
    commands: (cwd) => piCommands(folder, home, cwd),
    pastConversations: (query) => pastPiConversations(home, variable, query),
  };
}
