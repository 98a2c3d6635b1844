export interface ProcessRow {
  pid: number;
  group: number;
  /** The foreground process group of its terminal. */
  terminalGroup: number;
  /** With the pid, tells this process from a later one. */
  startToken: string;
  startedAtMs: number;
  /** By Ctrl-Z or a signal. */
  stopped: boolean;
  argv: readonly string[];
}

/** The system's processes at about one moment. */
export interface ProcessTable {
  get(pid: number): ProcessRow | null;
  children(pid: number): ProcessRow[];
  variable(pid: number, name: string): string | undefined;
}
