import { buffer } from "node:stream/consumers";
import type { HookStatus } from "@ccgram/session-core/ports";
import { Option, type Command } from "commander";
import { messageOf } from "../failure.js";
import { PANE_VARIABLES } from "../run/backends.js";
import { configurationOf, directoryOf, examples, withSettings } from "./options.js";

interface Options {
  provider: string;
  install?: boolean;
  uninstall?: boolean;
  status?: boolean;
}

export function define(command: Command): void {
  withSettings(command)
    .addOption(
      new Option("--install", "add ccgram's hooks to the agent's settings").conflicts([
        "uninstall",
        "status",
      ]),
    )
    .addOption(new Option("--uninstall", "remove them").conflicts("status"))
    .option("--status", "list each event; exits 1 if any is missing")
    .option("--provider <name>", "the agent", "claude")
    // Entries that the original installed for Gemini pass this.
    .addOption(new Option("--background").hideHelp())
    .addHelpText(
      "after",
      examples({
        "ccgram hook --install": "for Claude Code; other settings stay as they are",
        "ccgram hook --status --provider codex": "see what is installed",
      }),
    )
    .action((options: Options) =>
      options.install || options.uninstall || options.status
        ? manage(command, options)
        : receive(command, options),
    );
}

async function manage(command: Command, options: Options): Promise<void> {
  const configuration = await configurationOf(command);
  const { agentsOf, chooseAgent, hasHooks } = await import("../providers.js");
  const { hookScriptPath, installHookScript } = await import("@ccgram/session-core");
  const { hooks, label, name } = chooseAgent(agentsOf(configuration).filter(hasHooks), options.provider);

  if (options.install) {
    const { file } = await hooks.install(await installHookScript(configuration.directory, PANE_VARIABLES));
    return console.log(
      `The hooks for ${label} are installed in ${file}. A running agent may need a restart.`,
    );
  }
  if (options.uninstall)
    return console.log(`No hooks of ccgram are left in ${(await hooks.uninstall()).file}.`);

  const status: HookStatus = await hooks.status(hookScriptPath(configuration.directory));
  console.log(status.file);
  for (const event of status.events) console.log(`  ${event.installed ? "✓" : "✗"} ${event.name}`);
  if (status.events.some((event) => !event.installed)) {
    throw new Error(`Hooks are missing. Run \`ccgram hook --install --provider ${name}\`.`);
  }
}

/** The entry point that the original's hook entries call. A hook never fails its agent. */
async function receive(command: Command, { provider }: Options): Promise<void> {
  if (process.stdin.isTTY) throw new Error("Give --install, --uninstall or --status.");
  try {
    const payload = await buffer(process.stdin);
    const { installHookScript, spoolHook } = await import("@ccgram/session-core");
    const script = await installHookScript(await directoryOf(command), PANE_VARIABLES);
    await spoolHook(script, provider, payload, process.env);
  } catch (error) {
    console.error(`ccgram: ${messageOf(error)}`);
  }
}
