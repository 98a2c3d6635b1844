import type { Workspace } from "./sessions.js";
import type { Services } from "./tracking/services.js";
import type { CoreWorkspace, WorkspaceOptions } from "./workspace/index.js";

export interface WorkspaceLoader {
  load: () => Promise<CoreWorkspace>;
  /** What adapters see. */
  workspace: Workspace;
  onTurn: Services["onTurn"];
  close(): Promise<void>;
}

/** Git, globs and ignore rules are loaded when they are first needed. */
export function workspaceLoader(options: WorkspaceOptions): WorkspaceLoader {
  let loading: Promise<CoreWorkspace> | undefined;
  const load = (): Promise<CoreWorkspace> =>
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
    onTurn(sessionId, event) {
      const atMs = Date.now();
      const record = (workspace: CoreWorkspace): void => {
        if (event === "started") workspace.turnStarted(sessionId, atMs);
        else if (event === "ended") workspace.turnEnded(sessionId);
        else workspace.forget(sessionId);
      };
      load()
        .then(record)
        .catch((err: unknown) => options.logger.warn({ err }, "cannot record a turn"));
    },
    close: async () => (await loading)?.close(),
  };
}
