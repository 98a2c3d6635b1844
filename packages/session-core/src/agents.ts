import { ProtocolError, type AgentInfo, type PastConversation } from "@ccgram/protocol";
import type { Multiplexer, Provider } from "./ports/index.js";

const DEFAULT_CONVERSATIONS = 60;

export async function describeAgent(provider: Provider, multiplexer: Multiplexer): Promise<AgentInfo> {
  const agent = provider.kind === "agent" ? provider : null;
  return {
    name: provider.name,
    label: provider.label,
    aliases: [...provider.aliases],
    installed: await provider.isInstalled(),
    unavailable: multiplexer.cannotStart?.(provider.name) ?? null,
    chat: agent !== null,
    canResume: agent !== null,
    canYolo: agent?.canYolo ?? false,
    toolbar: provider.toolbar.map((row) => [...row]),
    shortcuts: [...(agent?.shortcuts ?? [])],
  };
}

export async function listPastConversations(
  providers: readonly Provider[],
  {
    provider,
    directory,
    limit = DEFAULT_CONVERSATIONS,
  }: { provider?: string; directory?: string; limit?: number },
): Promise<PastConversation[]> {
  const asked = providers.filter(({ name }) => provider === undefined || name === provider);
  if (provider !== undefined && asked.length === 0)
    throw new ProtocolError("invalid_request", `There is no agent "${provider}".`);
  const lists = await Promise.all(
    asked.flatMap((agent) => (agent.kind === "agent" ? agent.pastConversations({ directory, limit }) : [])),
  );
  return lists
    .flat()
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    .slice(0, limit);
}
