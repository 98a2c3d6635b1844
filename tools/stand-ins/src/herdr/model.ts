import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import type { Terminal, Terminals } from "../terminals.js";

const ALPHABET = "123456789ABCDEFGHJKMNPQRSTVWXYZ0";
const AGENTS = ["claude", "codex", "gemini", "pi", "agy"];

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Workspace {
  id: string;
  label: string;
  /** The last counters given out. They start high, so that ids hold letters. */
  counters: { t: number; p: number };
  /** For a worktree's workspace: its repository's. */
  parent?: Workspace;
  repository?: string;
}

export interface Tab {
  id: string;
  label: string | undefined;
  workspace: Workspace;
}

export interface Pane {
  id: string;
  /** Its ids before it moved. */
  aliases: string[];
  terminalId: string;
  terminal: Terminal;
  tab: Tab;
  agent?: string | undefined;
  session?: { source: string; agent: string; kind: string; value: string } | undefined;
  status: "idle" | "working" | "blocked" | "done" | "unknown";
  title?: string | undefined;
}

function counterText(count: number): string {
  const rest = Math.floor((count - 1) / ALPHABET.length);
  return (rest ? counterText(rest) : "") + ALPHABET.charAt((count - 1) % ALPHABET.length);
}

/** Workspaces, tabs and panes. A tab or a workspace exists for as long as it holds a pane. */
export class Model {
  panes: Pane[] = [];
  #workspaceCount = 9;

  constructor(
    private readonly terminals: Terminals,
    private readonly socketPath: string,
    readonly emit: (event: string, data: object) => void,
  ) {}

  get tabs(): Tab[] {
    return [...new Set(this.panes.map((pane) => pane.tab))];
  }

  get workspaces(): Workspace[] {
    return [...new Set(this.tabs.map((tab) => tab.workspace))];
  }

  /** No id means whatever the user has focused, which here is the oldest pane. */
  pane(id: string | null | undefined): Pane {
    return found(
      "pane",
      id,
      this.panes.find((pane) => !id || pane.id === id || pane.aliases.includes(id)),
    );
  }

  tab(id: string): Tab {
    return found(
      "tab",
      id,
      this.tabs.find((tab) => tab.id === id),
    );
  }

  workspace(id: string | null | undefined): Workspace {
    return found(
      "workspace",
      id,
      this.workspaces.find((each, index) => !id || each.id === id || `${index + 1}` === id),
    );
  }

  newWorkspace(label: string): Workspace {
    return { id: `w${counterText(++this.#workspaceCount)}`, label, counters: { t: 0, p: 9 } };
  }

  newTab(workspace: Workspace, label?: string | null): Tab {
    return { id: nextId(workspace, "t"), label: label ?? undefined, workspace };
  }

  async openPane(tab: Tab, cwd: string, env: Record<string, string> = {}): Promise<Pane> {
    const id = nextId(tab.workspace, "p");
    const terminal = await this.terminals.open(cwd, {
      ...env,
      HERDR_ENV: "1",
      HERDR_SOCKET_PATH: this.socketPath,
      HERDR_WORKSPACE_ID: tab.workspace.id,
      HERDR_TAB_ID: tab.id,
      HERDR_PANE_ID: id,
    });
    const terminalId = `term_${randomBytes(4).toString("hex")}`;
    const pane: Pane = { id, aliases: [], terminalId, terminal, tab, status: "unknown" };
    this.panes.push(pane);
    return pane;
  }

  /** Into a workspace of its own, which gives it a new id. */
  async move(pane: Pane, label: string): Promise<void> {
    const previous = {
      previous_pane_id: pane.id,
      previous_tab_id: pane.tab.id,
      previous_workspace_id: pane.tab.workspace.id,
    };
    pane.aliases.push(pane.id);
    pane.tab = this.newTab(this.newWorkspace(label));
    pane.id = nextId(pane.tab.workspace, "p");
    this.emit("pane_moved", { ...previous, pane: await this.paneRecord(pane) });
  }

  /** Only the level that was closed is announced, and the workspace if that emptied it. */
  async close(closing: Pane[], workspace: Workspace, event?: [name: string, data: object]): Promise<void> {
    const remaining = this.panes.filter((pane) => !closing.includes(pane));
    const emptied = !remaining.some((pane) => pane.tab.workspace === workspace);
    const worktrees = this.workspaces.filter((each) => each.parent === workspace);
    if (emptied && worktrees.length > 0 && event && event[0] !== "pane_exited") {
      throw new Refusal("confirmation_required", "closing this would close its worktree workspaces");
    }
    this.panes = remaining;
    if (event) this.emit(event[0], { ...event[1], workspace_id: workspace.id });
    if (emptied) this.emit("workspace_closed", { workspace_id: workspace.id });
    await Promise.all(closing.map((pane) => pane.terminal.close()));
  }

  /** Notices shells that ended and agents that came or went. */
  async detect(): Promise<void> {
    for (const pane of this.panes) {
      if (!(await pane.terminal.facts())) {
        if (this.panes.includes(pane))
          await this.close([pane], pane.tab.workspace, ["pane_exited", { pane_id: pane.id }]);
        continue;
      }
      const programs = pane.terminal
        .foreground()
        ?.argv.slice(0, 2)
        .map((word) => basename(word).split(".")[0]);
      const agent = AGENTS.find((name) => programs?.includes(name));
      if (agent === pane.agent) continue;
      if (pane.agent) Object.assign(pane, { session: undefined, status: "unknown" });
      pane.agent = agent;
      if (agent)
        this.emit("pane_agent_detected", { pane_id: pane.id, workspace_id: pane.tab.workspace.id, agent });
    }
  }

  async paneRecord(pane: Pane): Promise<object> {
    const facts = await pane.terminal.facts();
    return {
      pane_id: pane.id,
      terminal_id: pane.terminalId,
      workspace_id: pane.tab.workspace.id,
      tab_id: pane.tab.id,
      focused: pane === this.panes[0],
      agent_status: pane.status,
      revision: 0,
      cwd: facts?.cwd,
      agent: pane.agent,
      agent_session: pane.session,
      title: pane.title,
      terminal_title: facts?.title || undefined,
    };
  }

  tabRecord(tab: Tab): object {
    const number = this.tabs.filter((each) => each.workspace === tab.workspace).indexOf(tab) + 1;
    const panes = this.panes.filter((pane) => pane.tab === tab);
    return {
      tab_id: tab.id,
      workspace_id: tab.workspace.id,
      number,
      label: tab.label ?? `${number}`,
      ...this.#summary(panes),
    };
  }

  workspaceRecord(workspace: Workspace): object {
    const tabs = this.tabs.filter((tab) => tab.workspace === workspace);
    return {
      workspace_id: workspace.id,
      number: this.workspaces.indexOf(workspace) + 1,
      label: workspace.label,
      tab_count: tabs.length,
      active_tab_id: tabs[0]?.id,
      ...this.#summary(this.panes.filter((pane) => pane.tab.workspace === workspace)),
    };
  }

  #summary(panes: Pane[]): object {
    return {
      focused: panes[0] === this.panes[0],
      pane_count: panes.length,
      agent_status: panes[0]?.status ?? "unknown",
    };
  }
}

function nextId(workspace: Workspace, kind: "t" | "p"): string {
  return `${workspace.id}:${kind}${counterText(++workspace.counters[kind])}`;
}

function found<T>(kind: string, id: string | null | undefined, value: T | undefined): T {
  if (!value) throw new Refusal(`${kind}_not_found`, `${kind} ${id} not found`);
  return value;
}
