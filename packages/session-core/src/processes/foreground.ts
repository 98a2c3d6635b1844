import { basename } from "node:path";
import type { AgentProvider, ProcessInfo, Provider, TargetPane } from "../ports/index.js";
import type { ProcessRow, ProcessTable } from "./table.js";

/** What has a pane's keyboard. */
export interface Foreground {
  /** Equal only for the same process running the same program. */
  identity: string;
  provider: Provider | null;
  /** The program's top process, then its own children. */
  processes: [ProcessInfo, ...ProcessInfo[]];
  /** An editor or pager that the agent has handed the terminal to. */
  guest: string | null;
}

const GUESTS =
  /^(n?vim?(\.\w+)?|view|nano|pico|emacs(client)?(-\S+)?|micro|hx|helix|kak|joe|mcedit|editor|less|more)$/;
/** Wrappers nest a few levels deep; a build's whole tree is not worth walking. */
const MAX_PROCESSES = 32;

export function programName(argv: readonly string[]): string {
  return basename(argv[0] ?? "").replace(/^-/, "");
}

const infoOf = ({ pid, argv, startedAtMs }: ProcessRow): ProcessInfo => ({ pid, argv, startedAtMs });
const identityOf = (row: ProcessRow): string => `${row.pid}:${row.startToken}:${JSON.stringify(row.argv)}`;

/** Breadth first, so that an agent is found before any agent that it has started. */
function* groupFrom(top: ProcessRow, table: ProcessTable): Generator<ProcessRow> {
  const rows = [top];
  for (const row of rows) {
    yield row;
    if (rows.length < MAX_PROCESSES)
      rows.push(...table.children(row.pid).filter((child) => child.group === top.group));
  }
}

function agentAt(top: ProcessRow, provider: AgentProvider, table: ProcessTable): Foreground {
  const own = [top];
  let guest: string | null = null;
  for (const row of own) {
    for (const child of table.children(row.pid)) {
      if (child.group !== top.group) continue;
      if (provider.isOwnChild?.(child.argv)) own.push(child);
      else
        guest ??=
          [...groupFrom(child, table)]
            .map(({ argv }) => programName(argv))
            .find((name) => GUESTS.test(name)) ?? null;
    }
  }
  // An agent may rewrite its own argv while it runs.
  const identity = `${top.pid}:${top.startToken}:${provider.name}`;
  return { identity, provider, processes: [infoOf(top), ...own.slice(1).map(infoOf)], guest };
}

/** The process that had this identity in front, if it is still there. */
export function processOf(identity: string, table: ProcessTable): ProcessRow | null {
  const pid = Number.parseInt(identity);
  const row = pid > 0 ? table.get(pid) : null;
  return row && identity.startsWith(`${pid}:${row.startToken}:`) ? row : null;
}

/**
 * Whether an agent's process still has the keyboard, though nothing in front looks like it. A launcher or a
 * version manager's shim becomes its agent by `exec`, and looks like neither on the way.
 */
export function isHandingOver(agent: ProcessRow, front: Foreground, table: ProcessTable): boolean {
  const { pid } = front.processes[0];
  return front.provider === null && pid !== null && table.get(pid)?.group === agent.group;
}

/** Null when the foreground cannot be known. */
export function findForeground(
  pane: TargetPane,
  providers: readonly Provider[],
  table: ProcessTable,
): Foreground | null {
  if (pane.dead) return null;
  const providerOf = (argv: readonly string[]): Provider | null =>
    providers.find((provider) => provider.matches(argv)) ?? null;

  if (pane.pid === null) {
    if (!pane.argv) return null;
    const processes: Foreground["processes"] = [{ pid: null, argv: pane.argv, startedAtMs: null }];
    return { identity: JSON.stringify(pane.argv), provider: providerOf(pane.argv), processes, guest: null };
  }

  const root = table.get(pane.pid);
  if (!root) return null;
  const leader =
    root.terminalGroup === root.pid
      ? root
      : // The first command of a pipeline leads its group, and may have ended.
        (table.get(root.terminalGroup) ??
        table.children(root.pid).find((row) => row.group === root.terminalGroup));
  if (!leader) return null;
  for (const row of groupFrom(leader, table)) {
    const provider = providerOf(row.argv);
    if (provider?.kind === "agent") return agentAt(row, provider, table);
  }
  return {
    identity: identityOf(leader),
    provider: providerOf(leader.argv),
    processes: [infoOf(leader)],
    guest: null,
  };
}
