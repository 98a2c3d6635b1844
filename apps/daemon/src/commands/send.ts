import { text as readText } from "node:stream/consumers";
import type { Command } from "commander";
import type { SendOptions } from "../remote/send.js";
import { directoryOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .argument("<session>", "an id or a title from `ccgram sessions`")
    .argument("<text>", "the prompt; `-` reads it from standard input")
    .option("--wait", "print the reply when the turn ends; exit 3 if the agent asks something")
    .option("--json", "print the action's result, and with --wait the messages and the request")
    .addHelpText(
      "after",
      examples({
        'ccgram send api "Run the tests"': "type a prompt into the session called api",
        "ccgram send api - --wait < task.md": "send a file's text and print the reply",
      }),
    )
    .action(async (session: string, text: string, options: SendOptions) => {
      const directory = await directoryOf(command);
      const { send } = await import("../remote/send.js");
      const prompt = text === "-" ? (await readText(process.stdin)).replaceAll("\r\n", "\n").trimEnd() : text;
      await send(directory, session, prompt, options);
    });
}
