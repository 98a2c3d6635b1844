import { createProviders } from "@ccgram/providers";
import type { AgentProvider, HookSupport, Provider } from "@ccgram/session-core/ports";
import type { Configuration } from "./settings/load.js";
import { providerEnvironment } from "./settings/secrets.js";

export type HookedAgent = AgentProvider & { hooks: HookSupport };

export function providersOf(configuration: Configuration): readonly Provider[] {
  const { home, directory, settings } = configuration;
  return createProviders({
    env: providerEnvironment(configuration),
    home,
    stateDirectory: directory,
    shell: { promptMode: settings.CCGRAM_PROMPT_MODE, marker: settings.CCGRAM_PROMPT_MARKER },
  });
}

export function agentsOf(configuration: Configuration): AgentProvider[] {
  return providersOf(configuration).filter((provider) => provider.kind === "agent");
}

export const hasHooks = (agent: AgentProvider): agent is HookedAgent => agent.hooks !== null;

/** The one that `--provider` names. */
export function chooseAgent<Agent extends AgentProvider>(agents: Agent[], name: string): Agent {
  const agent = agents.find((candidate) => candidate.name === name.toLowerCase());
  if (agent) return agent;
  const names = agents.map((candidate) => candidate.name).join(", ");
  throw new Error(`--provider must be one of ${names}, not ${JSON.stringify(name)}.`);
}

export async function installedAmong<Agent extends AgentProvider>(agents: Agent[]): Promise<Agent[]> {
  const installed = await Promise.all(agents.map((agent) => agent.isInstalled()));
  return agents.filter((_, index) => installed[index]);
}
