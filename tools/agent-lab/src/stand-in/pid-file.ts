import { existsSync, readFileSync } from "node:fs";
import { AGENTS } from "../agents/catalogue.js";

/** The fields of Claude Code's pid file that stay the same while the process lives. */
export function processFields(pid: number, cwd: string, tmux: string | undefined): object {
  const stat = existsSync(`/proc/${pid}/stat`) ? readFileSync(`/proc/${pid}/stat`, "utf8") : undefined;
  const procStart = stat?.slice(stat.lastIndexOf(")") + 2).split(" ")[19];
  return {
    pid,
    cwd,
    startedAt: Date.now(),
    procStart,
    version: AGENTS.claude.version,
    kind: "interactive",
    entrypoint: "cli",
    tmux,
  };
}

export const TMUX_LOCATION = "#{session_name}:#{window_id}.#{pane_id}";
