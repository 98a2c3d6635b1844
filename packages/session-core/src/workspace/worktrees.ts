import { rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Repository } from "@ccgram/protocol";
import { ask, findCheckout, withoutFilters, type Checkout, type Git } from "./git.js";
import { exists, orNull, refusal } from "./paths.js";

const CHECKOUT_TIMEOUT_MS = 10 * 60_000;
const UNFINISHED_WORK = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

export interface WorktreePlan {
  /** The checkout that it branches from. */
  root: string;
  branch: string;
  path: string;
}

function slug(text: string, maxLength: number): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return Array.from(words.join("-")).slice(0, maxLength).join("").replace(/-$/, "");
}

async function firstFree(
  name: (attempt: number) => string,
  isTaken: (name: string) => Promise<boolean>,
): Promise<string> {
  for (let attempt = 1; ; attempt++) if (!(await isTaken(name(attempt)))) return name(attempt);
}

function numbered(name: string): (attempt: number) => string {
  return (attempt) => (attempt === 1 ? name : `${name}-${attempt}`);
}

async function branches(git: Git, root: string): Promise<string[]> {
  const { text } = await git(root, ["for-each-ref", "--format=%(refname:strip=2)", "refs/heads"]);
  return text.split("\n").filter(Boolean);
}

/** Branches are files, so `a` rules out `a/b`, and on macOS `A` too. */
function rivalOf(branch: string, existing: string[]): string | undefined {
  const wanted = `${branch.toLowerCase()}/`;
  return existing.find((name) => {
    const other = `${name.toLowerCase()}/`;
    return other.startsWith(wanted) || wanted.startsWith(other);
  });
}

function suggestBranch(existing: string[], title = ""): Promise<string> {
  const prefix = existing.some((name) => name.toLowerCase() === "ccg") ? "ccg-" : "ccg/";
  const name = slug(title, 40);
  return firstFree(
    name ? numbered(prefix + name) : (attempt) => `${prefix}agent-${attempt}`,
    async (branch) => rivalOf(branch, existing) !== undefined,
  );
}

async function currentBranch(git: Git, root: string): Promise<string | null> {
  return (await ask(git, root, "branch", "--show-current")) || null;
}

async function worktreeProblem(git: Git, { root, gitDirectory }: Checkout): Promise<string | null> {
  for (const [file, work] of Object.entries(UNFINISHED_WORK)) {
    if (await exists(join(gitDirectory, file))) return `A ${work} is under way. Finish it first.`;
  }
  if ((await currentBranch(git, root)) === null) return "The repository is not on a branch.";
  return (await ask(git, root, "rev-parse", "--verify", "HEAD")) ? null : "The repository has no commit yet.";
}

export async function describeRepository(
  git: Git,
  directory: string,
  title?: string,
): Promise<Repository | null> {
  const checkout = await findCheckout(git, directory);
  if (checkout === null) return null;
  const { root } = checkout;
  const plainGit = await withoutFilters(git, root);
  const [branch, status, problem, existing] = await Promise.all([
    currentBranch(git, root),
    plainGit(root, ["status", "--porcelain", "--no-renames", "--ignore-submodules=all"], { maxBytes: 1 }),
    worktreeProblem(git, checkout),
    branches(git, root),
  ]);
  const suggestedBranch = await suggestBranch(existing, title);
  return { root, branch, dirty: status.text !== "", worktreeProblem: problem, suggestedBranch };
}

export async function planWorktree(
  git: Git,
  directory: string,
  wanted?: string,
  title?: string,
): Promise<WorktreePlan> {
  const checkout = await findCheckout(git, directory);
  if (checkout === null)
    throw refusal(`${directory} is not in a git repository, so it can have no worktree.`);
  const problem = await worktreeProblem(git, checkout);
  if (problem !== null) throw refusal(problem);

  const { root, commonDirectory } = checkout;
  const existing = await branches(git, root);
  const branch = wanted ?? (await suggestBranch(existing, title));
  await checkBranchName(git, root, branch);
  const rival = rivalOf(branch, existing);
  if (rival !== undefined) throw refusal(`The branch ${rival} already exists. Choose another name.`);

  const mainCheckout = basename(commonDirectory) === ".git" ? dirname(commonDirectory) : root;
  const path = await firstFree(
    numbered(join(`${mainCheckout}.worktrees`, slug(branch, 60) || "agent")),
    exists,
  );
  return { root, branch, path };
}

/** The lines that git lists for the planned worktree, if it knows one at that path. */
async function registration(git: Git, { root, path }: WorktreePlan): Promise<string[] | undefined> {
  const { text } = await git(root, ["worktree", "list", "--porcelain"]);
  return text
    .split("\n\n")
    .map((block) => block.split("\n"))
    .find((lines) => lines[0] === `worktree ${path}`);
}

export async function addWorktree(git: Git, plan: WorktreePlan): Promise<void> {
  const { root, branch, path } = plan;
  const known = await registration(git, plan);
  if (known?.includes("locked initializing") || (known && !(await exists(path)))) {
    await git(root, ["worktree", "remove", "--force", "--force", path]);
  } else if (known?.includes(`branch refs/heads/${branch}`)) {
    return;
  }
  const target = (await branches(git, root)).includes(branch) ? [path, branch] : ["-b", branch, path];
  await git(root, ["worktree", "add", "--quiet", ...target], { timeoutMs: CHECKOUT_TIMEOUT_MS });
}

/** Nothing is forced: git keeps a worktree that has changes, and a branch that has commits of its own. */
export async function removeWorktree(git: Git, plan: WorktreePlan): Promise<void> {
  const { root, branch, path } = plan;
  if ((await registration(git, plan))?.includes(`branch refs/heads/${branch}`)) {
    await ask(git, root, "worktree", "remove", path);
  }
  await ask(git, root, "branch", "--delete", branch);
  await orNull(rmdir(dirname(path)));
}

export async function checkBranchName(git: Git, directory: string, branch: string): Promise<void> {
  // Git expands names such as `@{-1}`, so it must give the name back unchanged.
  if (
    branch.includes("\0") ||
    branch === "@" ||
    (await ask(git, directory, "check-ref-format", "--branch", branch)) !== branch
  ) {
    throw refusal(`"${branch}" is not a valid branch name.`);
  }
}
