import type { Workspace } from "./sessions.js";
import type { CoreWorkspace, WorkspaceOptions } from "./workspace/index.js";

export type LoadedWorkspace = CoreWorkspace;

export interface WorkspaceLoader {
  load: () => Promise<LoadedWorkspace>;
  /** What adapters see. */
  workspace: Workspace;
  close(): Promise<void>;
}

/** Git, globs and ignore rules are loaded when they are first needed. */
export function workspaceLoader(options: WorkspaceOptions): WorkspaceLoader {
  let loading: Promise<LoadedWorkspace> | undefined;
  const load = (): Promise<LoadedWorkspace> =>
    (loading ??= import("./workspace/index.js").then(({ createWorkspace }) => createWorkspace(options)));
  return {
    load,
    workspace: {
      folders: async (...args) => (await load()).folders(...args),
      findProjects: async (...args) => (await load()).findProjects(...args),
      repository: async (...args) => (await load()).repository(...args),
      listFiles: async (...args) => (await load()).listFiles(...args),
      findFiles: async (...args) => (await load()).findFiles(...args),
      readFile: async (...args) => (await load()).readFile(...args),
      saveFile: async (...args) => (await load()).saveFile(...args),
      changes: async (...args) => (await load()).changes(...args),
      patch: async (...args) => (await load()).patch(...args),
    },
    close: async () => (await loading)?.close(),
  };
}
