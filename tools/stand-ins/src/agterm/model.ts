import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Terminal, Terminals } from "../terminals.js";

interface Window {
  id: string;
  open: boolean;
  workspaces: Workspace[];
}

export interface Workspace {
  id: string;
  name: string;
  sessions: Session[];
}

export interface Session {
  id: string;
  name: string | undefined;
  cwd: string;
  /** Missing until the session is realized. */
  left?: Terminal | undefined;
  right?: Terminal | undefined;
  status?: "active" | "completed" | "blocked" | undefined;
  statusPane?: "left" | "right" | undefined;
}

const SHELLS = ["zsh", "bash", "sh", "fish", "dash", "ksh", "tcsh", "csh"];
const newId = (): string => randomUUID().toUpperCase();

/** Windows, workspaces and sessions. The first open window is the frontmost. */
export class Model {
  readonly windows: Window[] = [];
  readonly events: object[] = [];

  constructor(
    private readonly terminals: Terminals,
    private readonly socketPath: string,
  ) {}

  /** Those of open windows. */
  get sessions(): Session[] {
    return this.windows
      .filter(({ open }) => open)
      .flatMap(({ workspaces }) => workspaces.flatMap(({ sessions }) => sessions));
  }

  addWindow(): Window {
    const window = { id: newId(), open: true, workspaces: [] };
    this.windows.push(window);
    return window;
  }

  addWorkspace(window: Window, name: string): Workspace {
    const workspace = { id: newId(), name, sessions: [] };
    window.workspaces.push(workspace);
    return workspace;
  }

  addSession(workspace: Workspace, cwd: string, name?: string): Session {
    const session = { id: newId(), name, cwd };
    workspace.sessions.push(session);
    this.log("session.created", session);
    return session;
  }

  /** Starts a pane's shell. A folder that does not exist is no error. */
  async openPane(session: Session, side: "left" | "right"): Promise<Terminal> {
    const terminal = await this.terminals.open(existsSync(session.cwd) ? session.cwd : "/", {
      AGTERM_ENABLED: "1",
      AGTERM_SESSION_ID: session.id,
      AGTERM_SOCKET: this.socketPath,
      AGTERM_PANE: side,
      AGTERM_PANE_ID: newId(),
      TERM_PROGRAM: "agterm",
    });
    session[side] = terminal;
    return terminal;
  }

  async close(session: Session): Promise<void> {
    for (const workspace of this.windows.flatMap(({ workspaces }) => workspaces)) {
      workspace.sessions = workspace.sessions.filter((other) => other !== session);
    }
    this.log("session.closed", session);
    await Promise.all([session.left?.close(), session.right?.close()]);
  }

  log(kind: string, session: Session): void {
    this.events.push({
      seq: this.events.length + 1,
      ts: Date.now() / 1000,
      kind,
      session: session.id,
      payload: {},
    });
  }

  /** When the main pane's shell ends, a split takes its place under the same id. */
  async reap(): Promise<void> {
    for (const session of this.sessions) {
      const { left, right } = session;
      const [leftAlive, rightAlive] = [await left?.facts(), await right?.facts()];
      if (!left || left !== session.left || (leftAlive && (rightAlive || !right))) continue;
      Object.assign(session, { left: leftAlive ? left : right, right: undefined });
      if (leftAlive || rightAlive) this.log("tree.changed", session);
      else await this.close(session);
    }
  }

  window(target?: string): Window {
    const window = target ? match("window", target, this.windows) : this.windows.find(({ open }) => open);
    if (!window?.open) throw new Error("window not open — window.select it first");
    return window;
  }

  session(target: string): Session {
    return match("session", target, target === "active" ? this.sessions.slice(0, 1) : this.sessions);
  }

  async sessionRecord(session: Session): Promise<object> {
    const [main, split] = [await session.left?.facts(), await session.right?.facts()];
    const [foreground, foregroundShell] = inFront(session.left);
    const [splitForeground, splitForegroundShell] = inFront(session.right);
    const cwd = main?.cwd ?? session.cwd;
    const sides = split ? ["left", "right"] : ["left"];
    return {
      id: session.id,
      name: session.name || main?.title || basename(cwd),
      cwd,
      title: main?.title || undefined,
      active: session === this.sessions[0],
      split: !!split,
      hasSplit: split && true,
      overlay: false,
      scratch: false,
      flagged: false,
      realized: !!main,
      foreground,
      foregroundShell,
      splitForeground,
      splitForegroundShell,
      splitCwd: split?.cwd,
      status: session.status,
      statusPane: session.statusPane,
      surfaces: sides.map((kind) => ({
        id: `surface:${session.id}:${kind}`,
        kind,
        active: kind === sides.at(-1),
        visible: true,
      })),
    };
  }
}

function inFront(terminal: Terminal | undefined): [argv?: string[] | undefined, shell?: string] {
  const [first, ...rest] = terminal?.foreground()?.argv ?? [];
  if (!first) return [];
  const program = first.replace(/^-/, "");
  const isShell = SHELLS.includes(basename(program)) && rest.every((word) => word.startsWith("-"));
  return isShell ? [undefined, basename(program)] : [[program, ...rest]];
}

export function match<T extends { id: string }>(kind: string, target: string, candidates: T[]): T {
  const [first, second] = candidates.filter(
    ({ id }) => target === "active" || id.startsWith(target.toUpperCase()),
  );
  if (!first) throw new Error(`no such ${kind}: ${target}`);
  if (second)
    throw new Error(
      `ambiguous ${kind} prefix '${target}' → ${first.id.slice(0, 8)}, ${second.id.slice(0, 8)}`,
    );
  return first;
}
