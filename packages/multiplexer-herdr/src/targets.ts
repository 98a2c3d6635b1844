import type { Target, TargetPane } from "@ccgram/session-core/ports";
import * as z from "zod";
import { agentOf, titleOf, type PaneRecord } from "./agents.js";
import type { Identified } from "./identities.js";
import type { Call } from "./socket.js";

/** A target is one agent, so its pane needs no locator. */
export const PANE_ID = "agent";
const JOINT = " ▸ ";

export const Workspaces = z.object({
  workspaces: z.array(z.object({ workspace_id: z.string(), label: z.string(), active_tab_id: z.string() })),
});
const Tabs = z.object({ tabs: z.array(z.object({ tab_id: z.string(), label: z.string() })) });
const Processes = z.object({
  process_info: z.object({
    shell_pid: z.int().positive().nullish(),
    foreground_process_group_id: z.int().nullish(),
    foreground_processes: z.array(z.object({ pid: z.int(), argv: z.array(z.string()).nullish() })).nullish(),
  }),
});

interface Describer {
  /** Reads the names of workspaces and tabs again. */
  refreshLabels(): Promise<void>;
  describe(identified: Identified): Promise<Target>;
  forgetAllBut(alive: readonly Identified[]): void;
}

export function createDescriber(call: Call): Describer {
  let labels = new Map<string, string>();
  const shellPids = new Map<string, number>();

  async function processOf(record: PaneRecord): Promise<Pick<TargetPane, "pid" | "argv">> {
    const known = shellPids.get(record.terminal_id);
    if (known) return { pid: known, argv: null };
    const answer = await call("pane.process_info", { pane_id: record.pane_id }, Processes).catch(() => null);
    const info = answer?.process_info;
    if (info?.shell_pid) {
      shellPids.set(record.terminal_id, info.shell_pid);
      return { pid: info.shell_pid, argv: null };
    }
    const leader = info?.foreground_processes?.find(({ pid }) => pid === info.foreground_process_group_id);
    return { pid: null, argv: leader?.argv ?? null };
  }

  return {
    async refreshLabels() {
      const [{ workspaces }, { tabs }] = await Promise.all([
        call("workspace.list", {}, Workspaces),
        call("tab.list", {}, Tabs),
      ]);
      labels = new Map([
        ...workspaces.map(({ workspace_id, label }) => [workspace_id, label] as const),
        ...tabs.map(({ tab_id, label }) => [tab_id, label] as const),
      ]);
    },

    async describe({ key, record, succeeds, tag }) {
      const place = [labels.get(record.workspace_id), labels.get(record.tab_id)];
      const agent = agentOf(record);
      const { kind, value = "" } = record.agent_session ?? {};
      return {
        key,
        name: [agent && titleOf(agent), ...place, record.pane_id.split(":").at(-1)]
          .filter(Boolean)
          .join(JOINT),
        adoptable: !place.includes(undefined),
        hidden: place.some((label) => /^__.*__$/.test(label ?? "")),
        ...(succeeds && { succeeds }),
        legacyId: key,
        tag,
        panes: [
          {
            id: PANE_ID,
            active: true,
            ...(await processOf(record)),
            cwd: record.cwd ?? "",
            title: record.terminal_title ?? "",
            dead: false,
            state: record.agent_status,
            conversation: kind === "id" || kind === "path" ? { kind, value } : null,
          },
        ],
      };
    },

    forgetAllBut(alive) {
      const terminals = new Set(alive.map(({ record }) => record.terminal_id));
      for (const terminal of shellPids.keys()) if (!terminals.has(terminal)) shellPids.delete(terminal);
    },
  };
}

/** The tab's part of a name, for a user who edited the whole of it. */
export function tabLabel(name: string): string {
  const parts = name.split(JOINT);
  return (parts.length >= 3 && parts.at(-2)) || name;
}
