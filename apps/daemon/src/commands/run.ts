import { Option, type Command } from "commander";
import { FLAGS } from "../settings/flags.js";
import { configurationOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .option("-v, --verbose", "log every detail")
    .option("--check", "only check the settings and the installation")
    // Something else starts the daemon again when it asks for a restart.
    .addOption(new Option("--supervised").hideHelp());
  for (const [name, flag] of Object.entries(FLAGS)) command.option(flag, `sets ${name}`);
  command
    .addHelpText(
      "after",
      examples({
        ccgram: "with the settings in ~/.ccgram/.env",
        "ccgram --tmux-session work": "follow the agents in another tmux session",
        "ccgram --env-file .env -v": "with this folder's settings, logging every detail",
      }),
    )
    .action(async ({ check = false, supervised = false }: { check?: boolean; supervised?: boolean }) => {
      const configuration = await configurationOf(command);
      if (configuration.problems.length > 0) throw new Error(configuration.problems.join(" "));
      if (check) {
        await (await import("../run/check.js")).checkInstallation(configuration);
        return console.log(
          [...configuration.hints, "The settings and the installation are in order."].join("\n"),
        );
      }
      const { run } = await import("../run/run.js");
      process.exit(await run(configuration, supervised));
    });
}
