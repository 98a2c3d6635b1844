import type { Command } from "commander";
import { jsonLine } from "../remote/text.js";
import { configurationOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples({
        "ccgram status": "the daemon, its sessions and their topics",
        "ccgram status --json | jq .running": "for a script",
      }),
    )
    .action(async ({ json }: { json?: boolean }) => {
      const { readStatus, describeStatus } = await import("../remote/status.js");
      const status = await readStatus(await configurationOf(command));
      console.log(json ? jsonLine(status) : describeStatus(status));
    });
}
