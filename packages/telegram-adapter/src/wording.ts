import type { HostInfo, Session } from "@ccgram/protocol";
import { bold, code, concat, type Formatted } from "./text/index.js";

export const shortPath = (path: string, { home }: HostInfo): string =>
  path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;

export const agentLabel = (name: string, { agents }: HostInfo): string =>
  agents.find((agent) => agent.name === name)?.label ?? "Terminal";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function describeSession(session: Session, host: HostInfo): Formatted {
  return concat(
    bold(agentLabel(session.provider, host)),
    " in ",
    code(shortPath(session.cwd, host)),
    session.gitBranch && ` on ${session.gitBranch}`,
    session.approvalMode === "yolo" && " · 🎲 YOLO",
  );
}
