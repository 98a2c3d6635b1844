import { Argument, type Command } from "commander";
import { directoryOf, examples, withSettings } from "./options.js";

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
      const directory = await directoryOf(command);
      const { listDevices, revokeDevice } = await import("../remote/devices.js");
      if (deviceId === undefined) console.log(listDevices(directory));
      else revokeDevice(directory, deviceId);
    });
}
