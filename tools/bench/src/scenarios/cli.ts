import { startWorld } from "@ccgram/world";
import { join } from "node:path";
import { pairDevice, succeed } from "../measure/commands.js";
import { timeMs } from "../measure/samples.js";
import { median } from "../measure/uses.js";
import { figure, inColumn, type Figure, type Scenario } from "../scenario.js";

/** The commands whose work does not grow with the sessions, from the start of the process to its end. */
export const cli: Scenario = async () => {
  await using world = await startWorld({ api: true });
  const run = (command: string): Promise<string> => succeed(world.cli(command.split(" ")));
  const figures: Figure[] = [];
  async function time(
    command: string,
    { target, prepare }: { target?: number; prepare?: () => Promise<string> } = {},
  ): Promise<void> {
    const use = async (): Promise<number> => {
      const line = (await prepare?.()) ?? command;
      return timeMs(() => run(line));
    };
    figures.push(figure(`\`${command}\``, await median(use, 5, 50), "ms", target));
  }
  const timeAfter = (first: string, command: string): Promise<void> =>
    time(command, { prepare: () => run(first).then(() => command) });

  await time("--version", { target: 60 });
  await time("--help", { target: 60 });
  await time("run --check");
  await time("pair");
  await time("devices list");
  await time("devices revoke", {
    prepare: async () => `devices revoke ${(await pairDevice(world)).deviceId}`,
  });
  await timeAfter("hook --uninstall", "hook --install");
  await time("hook --status");
  await timeAfter("hook --install", "hook --uninstall");
  await world.daemon.stop();
  await world.scratch.write(join(world.directory, ".env"), `TELEGRAM_BOT_TOKEN=${world.telegram.token}`);
  await time("setup");
  await world.scratch.addScript("systemctl", '[ "$2" != show ] || echo active');
  await time("service install");
  await time("service status");
  await timeAfter("service install", "service uninstall");
  return inColumn("Command", "p50", ...figures);
};
