import type { AgentInfo, HostInfo } from "@ccgram/protocol";
import type { Bot } from "../bot.js";

export function findAgent({ agents }: HostInfo, word: string): AgentInfo | undefined {
  return agents.find(({ name, aliases }) => [name, ...aliases].includes(word.toLowerCase()));
}

export function whyNotStartable({ settings }: Bot, agent: AgentInfo): string | null {
  if (settings.providersEnabled?.includes(agent.name) === false)
    return `${agent.label} is not in CCGRAM_PROVIDERS_ENABLED.`;
  return agent.installed ? agent.unavailable : `${agent.label} is not installed.`;
}

/** The default agent comes first. */
export function startableAgents(bot: Bot, host: HostInfo): AgentInfo[] {
  const isDefault = ({ name }: AgentInfo): number => Number(name === bot.settings.defaultProvider);
  return host.agents
    .filter((agent) => whyNotStartable(bot, agent) === null)
    .sort((a, b) => isDefault(b) - isDefault(a));
}

/** A typed start that would work on this machine. */
export function exampleLine(bot: Bot, host: HostInfo): string {
  const agent = startableAgents(bot, host).find(({ chat }) => chat);
  return agent ? `${agent.name} myproject fix the tests` : "sh myproject git status";
}
