import type { HostInfo, Session } from "@ccgram/protocol";

export type Tone = "asking" | "working" | "ready" | "off";

export function agentLabel(provider: string, host: HostInfo | undefined): string {
  const agent = host?.agents.find(({ name }) => name === provider);
  if (!agent) return provider === "unknown" ? "Terminal" : provider;
  return agent.chat ? agent.label : "Shell";
}

export function standingOf({ status, openRequests, formerAgent }: Session): { tone: Tone; label: string } {
  if (openRequests.length > 0) return { tone: "asking", label: "Needs you" };
  if (formerAgent && status.state !== "dead") return { tone: "off", label: "Exited" };
  return (
    {
      starting: { tone: "working", label: "Starting" },
      working: { tone: "working", label: "Working" },
      blocked: { tone: "asking", label: "Needs you" },
      done: { tone: "ready", label: "Done" },
      idle: { tone: "ready", label: "Ready" },
      dead: { tone: "off", label: "Closed" },
      unknown: { tone: "off", label: "Unreachable" },
    } as const
  )[status.state];
}

/** Whether there is, or was, a conversation to show. */
export const hasChat = ({ provider, conversation, formerAgent, shell }: Session): boolean =>
  Boolean(conversation ?? formerAgent) || (!shell && provider !== "unknown");
