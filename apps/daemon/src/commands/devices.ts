import { Argument, type Command } from "commander";
import { jsonLine } from "../remote/text.js";
import { configurationOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .addArgument(new Argument("<list|revoke>").choices(["list", "revoke"]))
    .argument("[device]", "the id to revoke")
    .addHelpText(
      "after",
      examples({
        "ccgram devices list": "paired devices as JSON, oldest first",
        "ccgram devices revoke d_01J…": "cut one off, also while the daemon runs",
      }),
    )
    .action(async (action: "list" | "revoke", deviceId: string | undefined) => {
      if ((action === "revoke") !== (deviceId !== undefined)) {
        throw new Error("Use `ccgram devices list` or `ccgram devices revoke DEVICE`.");
      }
      const { directory } = await configurationOf(command);
      const { openDevices } = await import("@ccgram/api-adapter/server");
      const devices = openDevices(directory);
      try {
        if (deviceId === undefined) console.log(jsonLine(devices.list()));
        else if (!devices.revoke(deviceId)) throw new Error(`No device has the id ${deviceId}.`);
      } finally {
        devices.close();
      }
    });
}
