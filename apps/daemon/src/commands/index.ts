import type { Command } from "commander";

type Entry = readonly [
  name: string,
  summary: string,
  load: () => Promise<{ define(command: Command): void }>,
];

/** Only the command that was asked for is loaded. */
export const COMMANDS: readonly Entry[] = [
  ["run", "Start the daemon in the foreground (the default)", () => import("./run.js")],
  ["setup", "Connect a Telegram bot", () => import("./setup.js")],
  ["doctor", "Check every link between your agents and your phone", () => import("./doctor.js")],
  ["status", "Show the daemon, its sessions and their topics", () => import("./status.js")],
  ["hook", "Install, remove or list an agent's hooks", () => import("./hook.js")],
  ["transcript", "Show how ccgram reads a transcript", () => import("./transcript.js")],
  ["service", "Keep the daemon running with systemd or launchd", () => import("./service.js")],
  ["pair", "Pair a browser or a ccgram/1 app", () => import("./pair.js")],
  ["devices", "List or revoke paired devices", () => import("./devices.js")],
  ["sessions", "List the running daemon's sessions", () => import("./sessions.js")],
  ["send", "Send a prompt to a session", () => import("./send.js")],
  ["tail", "Follow a session's messages", () => import("./tail.js")],
];
