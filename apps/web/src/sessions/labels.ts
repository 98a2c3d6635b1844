import type { HostInfo, Session } from "@ccgram/protocol";

export type Tone = "asking" | "working" | "ready" | "off";

export function agentLabel(provider: string, host: HostInfo | undefined): string {
  const agent = host?.agents.find(({ name }) => name === provider);
  return agent?.label ?? (provider === "unknown" ? "Terminal" : provider);
}

/** An agent that runs but has not drawn its prompt yet is not ready. */
export const stateOf = ({ status: { state }, hold }: Session): Session["status"]["state"] =>
  state === "idle" && hold?.reason === "starting" ? "starting" : state;

export function standingOf(session: Session): { tone: Tone; label: string } {
  const { status, openRequests, formerAgent } = session;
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
  )[stateOf(session)];
}

/** Whether an agent runs here, or did and has not been given up for the shell. */
export const hasChat = ({ provider, formerAgent, shell }: Session): boolean =>
  formerAgent !== null || (!shell && provider !== "unknown");
