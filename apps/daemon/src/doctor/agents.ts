import { existsSync } from "node:fs";
import { hookScriptPath, installHookScript } from "@ccgram/session-core";
import type { AgentProvider } from "@ccgram/session-core/ports";
import { messageOf } from "../failure.js";
import { runProgram } from "../programs.js";
import { agentsOf, hasHooks, installedAmong, type HookedAgent } from "../providers.js";
import { PANE_VARIABLES } from "../run/backends.js";
import type { Configuration } from "../settings/load.js";
import { terminalEnvironment } from "../settings/secrets.js";
import { fail, ok, warn, type Finding } from "./finding.js";

export async function checkAgents(configuration: Configuration): Promise<Finding[]> {
  const agents = agentsOf(configuration);
  const installed = await installedAmong(agents);
  const findings = await Promise.all(installed.map((agent) => checkVersion(agent, configuration)));
  const first = agents.find(({ name }) => name === configuration.settings.CCGRAM_PROVIDER);
  if (first && !installed.includes(first)) {
    const isNeeded = installed.length === 0 || configuration.origins.CCGRAM_PROVIDER;
    const remedy = `Install it, or set CCGRAM_PROVIDER or CCGRAM_${first.name.toUpperCase()}_COMMAND.`;
    findings.push(
      (isNeeded ? fail : warn)("agents", `${first.label}, the default agent, is not on PATH.`, remedy),
    );
  }
  return findings;
}

async function checkVersion(agent: AgentProvider, configuration: Configuration): Promise<Finding> {
  const setting = `CCGRAM_${agent.name.toUpperCase()}_COMMAND`;
  const own = (configuration.given as Record<string, string | undefined>)[setting];
  const command = own ?? agent.program ?? agent.name;
  try {
    const said = await runProgram(["/bin/sh", "-c", `${command} --version`], {
      env: terminalEnvironment(configuration),
    });
    return ok("agents", `${agent.label} ${/\d+\.\d+\S*/.exec(said)?.[0] ?? "(version unknown)"}`);
  } catch (error) {
    const message = `${agent.label} does not start: ${messageOf(error)}`;
    if (own)
      return warn("agents", message, `Correct ${setting}, unless it is an alias that only your shell knows.`);
    return fail("agents", message, "Install it again.");
  }
}

export async function checkHooks(configuration: Configuration): Promise<Finding[]> {
  const agents = await installedAmong(agentsOf(configuration).filter(hasHooks));
  return Promise.all(agents.map((agent) => checkHooksOf(agent, configuration.directory)));
}

async function checkHooksOf({ hooks, label }: HookedAgent, directory: string): Promise<Finding> {
  const script = hookScriptPath(directory);
  const status = await hooks.status(script).catch(messageOf);
  if (typeof status === "string")
    return fail("hooks", status, "Repair that file, then run `ccgram doctor --fix`.");
  const lacking = (problem: string): Finding =>
    warn("hooks", problem, "Run `ccgram doctor --fix`.", async () =>
      hooks.install(await installHookScript(directory, PANE_VARIABLES)),
    );

  const missing = status.events.filter(({ installed }) => !installed).map(({ name }) => name);
  if (status.hasOriginal) return lacking(`${label} still has the original ccgram's hooks.`);
  if (missing.length === status.events.length)
    return lacking(`${label} has no hooks, so ccgram learns less, and later.`);
  if (missing.length > 0) return lacking(`${label} lacks the hooks for ${missing.join(", ")}.`);
  if (!existsSync(script)) return lacking(`The hooks of ${label} run ${script}, which is gone.`);
  return ok("hooks", `${label}: ${status.file}`);
}
