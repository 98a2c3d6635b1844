import type { Command } from "commander";
import { FLAGS } from "../settings/flags.js";
import { configurationOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command).option("-v, --verbose", "log every detail");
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
    .action(async () => {
      const configuration = await configurationOf(command);
      if (configuration.problems.length > 0) throw new Error(configuration.problems.join(" "));
      const { run } = await import("../run/run.js");
      await run(configuration);
    });
}
