import { join } from "node:path";
import type { Environment, Logger } from "../ports/index.js";
import type { Workspace } from "../sessions.js";
import { loadAccess, type Access } from "./files/access.js";
import { findFiles, listFiles } from "./files/browse.js";
import { readAllowedFile } from "./files/read.js";
import { saveUpload } from "./files/uploads.js";
import { findProjects, listFolders, resolveDirectory, type FolderOptions } from "./folders.js";
import { createGit } from "./git.js";
import { expandHome } from "./paths.js";
import { createReview, type Review } from "./review/review.js";
import {
  addWorktree,
  checkBranchName,
  describeRepository,
  planWorktree,
  removeWorktree,
  type WorktreePlan,
} from "./worktrees.js";

export type { WorktreePlan };

export interface WorkspaceOptions extends FolderOptions {
  stateDirectory: string;
  env: Environment;
  /** How many folders deep a file search goes. Default 5. */
  searchDepth?: number;
  /** Of a file search. Default 50. */
  maxResults?: number;
  logger: Logger;
  /** Throws `not_found` for an unknown session. */
  folderOf(sessionId: string): string;
}

export interface CoreWorkspace extends Workspace, Review {
  /** Expands `~` and links. Refuses a path that is relative or not a folder. */
  resolveDirectory(path: string): Promise<string>;
  /** Validates, and changes nothing. */
  planWorktree(directory: string, branch?: string, title?: string): Promise<WorktreePlan>;
  checkBranchName(directory: string, branch: string): Promise<void>;
  /** Safe to repeat after a crash. */
  addWorktree(plan: WorktreePlan): Promise<void>;
  /** Undoes a failed launch. A worktree that holds any work stays. */
  removeWorktree(plan: WorktreePlan): Promise<void>;
}

export function createWorkspace(options: WorkspaceOptions): CoreWorkspace {
  const { home, stateDirectory, env, logger, searchDepth = 5, maxResults = 50 } = options;
  const git = createGit({ ...env, HOME: home });
  const defaultExcludesFile = join(env.XDG_CONFIG_HOME || join(home, ".config"), "git/ignore");
  const directory = (path: string): Promise<string> => resolveDirectory(path, home);
  const folderOf = async (sessionId: string): Promise<string> => directory(options.folderOf(sessionId));
  const access = async (sessionId: string): Promise<Access> =>
    loadAccess({ git, stateDirectory, defaultExcludesFile }, await folderOf(sessionId));

  return {
    ...createReview({ git, stateDirectory, logger, folderOf }),
    resolveDirectory: directory,
    folders: (path) => listFolders(options, path),
    findProjects: (query) => findProjects(options, query),
    repository: async (path, title) => describeRepository(git, await directory(path), title),
    planWorktree: async (path, branch, title) => planWorktree(git, await directory(path), branch, title),
    checkBranchName: async (path, branch) => checkBranchName(git, await directory(path), branch),
    addWorktree: (plan) => addWorktree(git, plan),
    removeWorktree: (plan) => removeWorktree(git, plan),
    listFiles: async (sessionId, folder = "") => listFiles(await access(sessionId), folder),
    findFiles: async (sessionId, query) =>
      findFiles(await access(sessionId), expandHome(query, home), { searchDepth, maxResults }),
    readFile: async (sessionId, path) => readAllowedFile(await access(sessionId), expandHome(path, home)),
    saveFile: async (sessionId, name, bytes) => saveUpload(await folderOf(sessionId), name, bytes),
  };
}
