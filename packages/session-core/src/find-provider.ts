import type { AgentProvider, Provider, ShellProvider } from "./ports/index.js";

/** Undefined for the plain shell too. */
export function findAgent(
  providers: readonly Provider[],
  name: string | undefined,
): AgentProvider | undefined {
  const provider = providers.find((candidate) => candidate.name === name);
  return provider?.kind === "agent" ? provider : undefined;
}

export function findShell(providers: readonly Provider[]): ShellProvider | undefined {
  return providers.find((candidate) => candidate.kind === "shell");
}
