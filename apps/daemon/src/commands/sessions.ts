import type { Command } from "commander";
import { directoryOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .option("--json", "print an array of ccgram/1 sessions")
    .addHelpText("after", examples({ "ccgram sessions": "the ids and titles that `send` and `tail` take" }))
    .action(async ({ json = false }: { json?: boolean }) => {
      const directory = await directoryOf(command);
      const { listSessions } = await import("../remote/sessions.js");
      console.log(await listSessions(directory, json));
    });
}
