import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { executable } from "../installation.js";
import { writePrivateFile } from "../private-file.js";
import { runProgram } from "../programs.js";
import { askDaemon } from "../remote/report.js";
import { parseEnv, readText } from "../settings/env-file.js";
import type { Configuration } from "../settings/load.js";
import { ENVIRONMENT } from "../settings/sources.js";
import { infoOf, SETTING_NAMES } from "../settings/schema.js";
import { launchd } from "./launchd.js";
import type { Run, ServiceDefinition, ServiceManager } from "./manager.js";
import { systemd } from "./systemd.js";

/** A service starts with almost no environment, and the tmux server that it starts hands these to every agent. */
const INHERITED = ["PATH", "SHELL", "LANG", "LC_ALL", "NODE_EXTRA_CA_CERTS"];

export function serviceManager({ home, env }: Configuration): ServiceManager {
  const run: Run = (...argv) => runProgram(argv, { env, timeoutMs: 120_000 });
  return process.platform === "darwin"
    ? launchd(home, process.getuid?.() ?? 0, run)
    : systemd(env.XDG_CONFIG_HOME || join(home, ".config"), run);
}

/** Resolves to what the user should know. */
export async function installService(
  manager: ServiceManager,
  configuration: Configuration,
): Promise<string[]> {
  const { directory, env, given, origins, problems, extraFile } = configuration;
  if (problems.length > 0) throw new Error(problems.join(" "));
  const file = join(directory, ".env");
  const exported = SETTING_NAMES.filter((name) => origins[name] === ENVIRONMENT);
  const saved = parseEnv(readText(file) ?? "", env);
  const unsaved = exported.filter((name) => infoOf(name).secret && saved[name] !== given[name]);
  if (unsaved.includes("TELEGRAM_BOT_TOKEN")) {
    throw new Error(`The service would not see this shell's TELEGRAM_BOT_TOKEN. Put it in ${file}.`);
  }
  const variables = [
    ...INHERITED.map((name) => [name, env[name]]),
    ...exported.filter((name) => !infoOf(name).secret).map((name) => [name, given[name]]),
  ];
  const definition: ServiceDefinition = {
    argv: [process.execPath, executable(), "run", "--supervised", "--config-dir", directory].concat(
      extraFile ? ["--env-file", extraFile] : [],
    ),
    env: Object.fromEntries(variables.filter(([, value]) => value)) as Record<string, string>,
    logFile: join(directory, "ccgram.log"),
  };

  const isNew = !existsSync(manager.file);
  // The service would fail on the folder's lock every few seconds, and be reported as started.
  const daemon = isNew ? await askDaemon(directory) : null;
  if (daemon) throw new Error(`ccgram is already running (pid ${daemon.pid}). Stop it, then run this again.`);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  writePrivateFile(manager.file, manager.render(definition));
  await manager.start().catch((error: unknown) => {
    if (isNew) rmSync(manager.file);
    throw error;
  });
  return [
    `Installed ${manager.file} and started it.`,
    ...unsaved.map(
      (name) => `${name} is set only in this shell. If the service needs it, add it to ${file}.`,
    ),
    ...manager.advice(definition),
  ];
}

export async function uninstallService(manager: ServiceManager): Promise<string> {
  if (!existsSync(manager.file)) return "The service is not installed.";
  await manager.stop();
  rmSync(manager.file);
  return `Stopped the service and removed ${manager.file}.`;
}

export async function serviceStatus(manager: ServiceManager): Promise<string> {
  if (!existsSync(manager.file))
    throw new Error("The service is not installed. Run `ccgram service install`.");
  if (!(await manager.isRunning()))
    throw new Error("The service is installed but not running. Run `ccgram doctor`.");
  return `The service is running (${manager.file}).`;
}
