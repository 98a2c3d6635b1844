/** Stored before anything is made, so that a launch that a crash cut short can be finished. */
export interface LaunchPlan {
  provider: string;
  yolo: boolean;
  /** Where the agent runs. */
  directory: string;
  name: string;
  /** Null for a plain shell. */
  command: string | null;
  worktree: { root: string; branch: string; path: string } | null;
  workspaceId: string | null;
}
