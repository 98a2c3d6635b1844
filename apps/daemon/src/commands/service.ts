import { Argument, type Command } from "commander";
import { configurationOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .addArgument(new Argument("<install|uninstall|status>").choices(["install", "uninstall", "status"]))
    .addHelpText(
      "after",
      examples({
        "ccgram service install": "start now and at every login; run it again to restart",
        "ccgram service status": "exits 1 unless it is running",
        "ccgram service uninstall": "agents in tmux keep running",
      }),
    )
    .action(async (action: "install" | "uninstall" | "status") => {
      const configuration = await configurationOf(command);
      const service = await import("../service/service.js");
      const manager = service.serviceManager(configuration);
      if (action === "install")
        console.log((await service.installService(manager, configuration)).join("\n"));
      else if (action === "uninstall") console.log(await service.uninstallService(manager));
      else console.log(await service.serviceStatus(manager));
    });
}
