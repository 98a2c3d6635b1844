import type { BackendCapabilities, BackendWorkspace } from "@ccgram/protocol";

export type { BackendCapabilities, BackendWorkspace };

export type AgentState = "idle" | "working" | "blocked" | "done";

/** The conversation that a backend itself knows a pane to hold. */
export interface NativeConversation {
  kind: "id" | "path";
  value: string;
}

export interface TargetPane {
  /** Stable while the terminal lives, and safe to store. */
  id: string;
  /** Where a pane can move to another target: names it wherever it is. Like a target's key, it is never reused. */
  key?: string;
  active: boolean;
  /** The terminal's first process. The core finds the foreground from it. Null if the backend has no pids. */
  pid: number | null;
  /** For a backend without pids: the foreground's argv, or null when it is unknown. */
  argv: readonly string[] | null;
  /** For a backend without pids: a shell in the foreground, which may or may not be at its prompt. */
  shellName?: string;
  cwd: string;
  /** The title that the program set. */
  title: string;
  /** The program has ended but the pane remains. */
  dead: boolean;
  state: AgentState | null;
  conversation: NativeConversation | null;
}

/** What becomes one session: a tmux window, a Herdr agent, an agterm session. */
export interface Target {
  /** Opaque and durable. Never reused for another terminal, so it includes the server where ids repeat. */
  key: string;
  name: string;
  /** In the scope where a running agent is adopted without being asked for. */
  adoptable: boolean;
  /** Alive, but never offered: the daemon's own window, names that start with `_`. */
  hidden: boolean;
  /** The key that this same terminal had before it took a new identity. */
  succeeds?: string;
  /** What the original ccgram stored for it (`@3`, a Herdr target, a UUID). */
  legacyId: string;
  /** `CreateTarget.tag`, where the backend can keep it. */
  tag: string | null;
  panes: readonly TargetPane[];
}

export interface Listing {
  targets: readonly Target[];
  /** Why targets may be missing. Only a listing without a problem can show that one is gone. */
  problem: string | null;
  /** For the user: agents that run here but cannot be offered, and what to do about each. */
  advice?: readonly string[];
}

export interface PaneRef {
  target: string;
  pane: string;
}

export interface Screen {
  /** Rows joined by LF. Holds SGR sequences if they were asked for and the backend has colour. */
  text: string;
  /** 0 when unknown. */
  rows: number;
  cols: number;
  cursor: { x: number; y: number } | null;
  /** Left out when unknown. Many programs hide the cursor, and leave it anywhere. */
  showsCursor?: boolean;
}

export interface CaptureOptions {
  ansi?: boolean;
  /** Adds this much scrollback, and joins wrapped lines where the backend can. */
  scrollbackLines?: number;
}

export type TerminalInput =
  /**
   * Bracketed if the program asked for that, as every agent does: `toAgent` is for a backend that cannot tell.
   * The core has removed control characters other than LF and tab.
   */
  | { type: "paste"; text: string; toAgent?: boolean }
  /** Bytes as if typed, control characters included. */
  | { type: "text"; text: string }
  /** A `ccgram/1` key name: `Enter`, `C-c`, `S-Tab`, `M-Enter`, `PPage`, `7`. */
  | { type: "key"; key: string };

export interface CreateTarget {
  /** Exists and is absolute. */
  directory: string;
  name: string;
  /** A command line, typed into the user's shell so that the shell remains afterwards. Null: only the shell. */
  command: string | null;
  env: Readonly<Record<string, string>>;
  /** Finds the target again if the daemon dies before it has stored the key. */
  tag: string;
  workspaceId?: string;
  /** Only with `nativeWorktrees`: the backend checks `branch` out at `path`; `directory` is the repository. */
  worktree?: { branch: string; path: string };
}

/** Cues to look again. None of them is proof of anything. */
export type MultiplexerEvent =
  /** Targets, panes, names or foreground programs may differ, or the connection came back. */
  | { type: "changed" }
  /** A target printed something, or its title or state changed. */
  | { type: "activity"; target: string };

/** A viewer of one pane. It never resizes or refocuses the user's own terminal. */
export interface Viewer {
  readonly rows: number;
  readonly cols: number;
  write(data: string): void;
  close(): void;
}

export interface ViewerListener {
  /** The first data draws the whole screen. */
  onData(data: string): void;
  onClose(): void;
}

/** Nothing was written: the pane is gone, dead or ambiguous. Any other failure of `write` leaves that open. */
export class NotWrittenError extends Error {
  override readonly name = "NotWrittenError";
}

/** A terminal backend. Every call has a deadline, and rejects with a message fit for the user. */
export interface Multiplexer {
  readonly name: string;
  readonly capabilities: BackendCapabilities;
  /** Names the server without connecting, so that two daemons never share one. Null if it cannot be shared. */
  serverId(): Promise<string | null>;
  /** Rejects when the backend cannot be used at all. Afterwards it reconnects by itself. */
  start(listener: (event: MultiplexerEvent) => void): Promise<void>;
  stop(): Promise<void>;
  /** Rejects when the backend cannot be reached at all. */
  list(): Promise<Listing>;
  /** A listing without `start`, for a backend whose start would launch a server or open a window. */
  peek?(): Promise<Listing>;
  /** The target as it is now, or null if it is not listed. Rejects when that cannot be known. */
  inspect(target: string): Promise<Target | null>;
  /** Asked before a target that a listing lacks is declared dead. True only on proof. */
  isGone(target: string): Promise<boolean>;
  capture(pane: PaneRef, options?: CaptureOptions): Promise<Screen>;
  write(pane: PaneRef, input: TerminalInput): Promise<void>;
  create(options: CreateTarget): Promise<Target>;
  /** A backend whose panes can move closes only `panes`, if they are given: the others may be another session's. */
  close(target: string, panes?: readonly string[]): Promise<void>;
  rename(target: string, name: string): Promise<void>;
  /** Why an agent, by provider name, cannot be started here. */
  cannotStart?(provider: string): string | null;
  /** The variables that `paneOfHook` reads. */
  readonly paneVariables?: readonly string[];
  /** For a backend without pids: the pane that a hook's variables name, among those that run its agent. */
  paneOfHook?(
    variables: Readonly<Record<string, string>>,
    candidates: readonly PaneRef[],
  ): Promise<PaneRef | null>;
  /** When a person last typed in this target at the desk, in epoch milliseconds. */
  lastDeskInputMs?(target: string): Promise<number | null>;
  /** With `capabilities.split`. */
  split?(pane: PaneRef, options: { directory: string; command: string | null }): Promise<void>;
  /** With `capabilities.workspaces`. */
  workspaces?(): Promise<BackendWorkspace[]>;
  /** With `capabilities.attach`. */
  attach?(pane: PaneRef, listener: ViewerListener): Promise<Viewer>;
}

/** What a backend's package exports from `/backend`: all that a host needs before it has chosen one. */
export interface Backend<Options> {
  /** The variables that tell its panes apart. A hook records them whichever backend is in use. */
  readonly paneVariables: readonly string[];
  load(): Promise<(options: Options) => Multiplexer>;
}
