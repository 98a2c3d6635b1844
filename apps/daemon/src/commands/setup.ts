import { InvalidArgumentError, type Command } from "commander";
import type { SetupOptions } from "../setup/setup.js";
import { FLAGS } from "../settings/flags.js";
import { configurationOf, examples, withSettings } from "./options.js";

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number of seconds.");
  return Number(text);
}

export function define(command: Command): void {
  withSettings(command)
    .option("--token <token>", "the bot token; TELEGRAM_BOT_TOKEN keeps it out of your shell's history")
    .option(FLAGS.ALLOWED_USERS, "these users, instead of whoever opens the link")
    .option(FLAGS.CCGRAM_GROUP_ID, "this group, instead of the one where the link is opened")
    .option("--pair", "show the link again, to add a user or move to another chat")
    .option("--hooks", "install hooks for the agents that are found, without asking")
    .option("--no-hooks", "install none")
    .option("--timeout <seconds>", "how long to wait for each step in Telegram", seconds, 600)
    .addHelpText(
      "after",
      examples({
        "ccgram setup": "asks only for the token; safe to run again",
        "TELEGRAM_BOT_TOKEN=… ccgram setup --allowed-users 1001 --group-id -1002345678901 --hooks":
          "in a script",
      }),
    )
    .action(async (options: SetupOptions) => {
      const { setUp } = await import("../setup/setup.js");
      await setUp(await configurationOf(command), options);
    });
}
