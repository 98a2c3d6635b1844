import * as z from "zod";

export const Folder = z.object({
  name: z.string(),
  path: z.string(),
  badges: z.array(z.string()).describe("Project files found in it, such as `.git` or `package.json`."),
});
export type Folder = z.infer<typeof Folder>;

export const FolderListing = z.object({
  path: z.string(),
  parent: z.string().nullable(),
  folders: z.array(Folder),
  truncated: z.boolean(),
});
export type FolderListing = z.infer<typeof FolderListing>;

export const Repository = z.object({
  root: z.string(),
  branch: z.string().nullable(),
  dirty: z.boolean(),
  worktreeProblem: z.string().nullable().describe("Why no worktree can be made from it."),
  suggestedBranch: z.string(),
});
export type Repository = z.infer<typeof Repository>;

export const DiffScope = z.enum(["turn", "tree"]);
export type DiffScope = z.infer<typeof DiffScope>;

export const ChangedFile = z.object({
  path: z.string(),
  previousPath: z.string().nullable(),
  change: z.enum(["added", "modified", "deleted", "renamed"]),
  added: z.int().min(0),
  removed: z.int().min(0),
  binary: z.boolean(),
  withheld: z.boolean().describe("A secret: its patch is never given."),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

export const Changes = z.object({
  scope: DiffScope.describe("`tree` also when `turn` was asked for and no turn has been seen."),
  revision: z.string().describe("Names this exact comparison, so that a later patch matches the summary."),
  files: z.array(ChangedFile),
  truncated: z.boolean(),
});
export type Changes = z.infer<typeof Changes>;

export const Patch = z.object({ path: z.string(), text: z.string(), truncated: z.boolean() });
export type Patch = z.infer<typeof Patch>;
