import type { Command } from "commander";

type Entry = readonly [
  name: string,
  summary: string,
  load: () => Promise<{ define(command: Command): void }>,
];

/** Only the command that was asked for is loaded. */
export const COMMANDS: readonly Entry[] = [
  ["run", "Start the daemon in the foreground (the default)", () => import("./run.js")],
  ["service", "Keep the daemon running with systemd or launchd", () => import("./service.js")],
];
