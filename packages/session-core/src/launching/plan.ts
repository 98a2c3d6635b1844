/** What is run, and where. */
export interface Start {
  provider: string;
  yolo: boolean;
  /** Where the agent runs. */
  directory: string;
  /** Null for a plain shell. */
  command: string | null;
  /** The id of the conversation that the command opens, unless that is a new one. */
  reopens: string | undefined;
}

/** Stored before anything is made, so that a launch that a crash cut short can be finished. */
export interface LaunchPlan extends Start {
  name: string;
  worktree: { root: string; branch: string; path: string } | null;
  workspaceId: string | null;
}
