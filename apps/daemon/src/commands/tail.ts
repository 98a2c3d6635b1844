import { InvalidArgumentError, type Command } from "commander";
import type { TailOptions } from "../remote/tail.js";
import { directoryOf, examples, withSettings } from "./options.js";

function messageCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= 1 && count <= 200) return count;
  throw new InvalidArgumentError("Give a whole number from 1 to 200.");
}

export function define(command: Command): void {
  withSettings(command)
    .argument("<session>", "an id or a title from `ccgram sessions`")
    .option("-n, --lines <count>", "how many earlier messages to print", messageCount, 10)
    .option("--no-follow", "print them and stop")
    .option("--json", "print each revision of a message as a line of JSON")
    .addHelpText(
      "after",
      examples({
        "ccgram tail api": "follow the session called api",
        "ccgram tail api -n 1 --no-follow": "its latest message",
      }),
    )
    .action(async (session: string, options: TailOptions) => {
      const directory = await directoryOf(command);
      const { tail } = await import("../remote/tail.js");
      await tail(directory, session, options);
    });
}
