import type { Command } from "commander";
import { directoryOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .option(
      "--url <origin>",
      "where the device reaches this computer (default: the daemon's loopback address)",
    )
    .option("--json", "print only the JSON line")
    .addHelpText(
      "after",
      examples({
        "ccgram pair": "a link for a browser on this computer",
        "ccgram pair --url https://mac.example.net": "QR codes for a phone, through your tunnel",
      }),
    )
    .action(async (options: { url?: string; json?: boolean }) => {
      const directory = await directoryOf(command);
      const { offerPairing } = await import("../remote/pair.js");
      console.log(await offerPairing(directory, options));
    });
}
