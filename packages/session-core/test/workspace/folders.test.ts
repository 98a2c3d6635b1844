import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { branchOf } from "../../src/workspace/branch.js";
import { openDesk } from "./desk.js";

test("folders are browsed, and projects found by name", async () => {
  const checkouts = ["api", "api-docs", "team/web-api", "node_modules/apiary"];
  const files = Object.fromEntries(checkouts.map((name) => [`../Workspace/${name}/.git/HEAD`, ""]));
  const { workspace, home, open } = openDesk({
    ...files,
    "../Workspace/api/go.mod": "",
    "../Workspace/.cache/a": "",
  });
  const root = join(home, "Workspace");
  const listing = await workspace.folders();
  expect(listing).toMatchObject({ path: root, parent: home });
  expect(listing.folders[0]).toEqual({ name: "api", path: join(root, "api"), badges: [".git", "go.mod"] });
  expect((await open({ showHiddenFolders: true }).folders("~/Workspace")).folders[0]?.name).toBe(".cache");
  expect(await workspace.findProjects("API")).toEqual([join(root, "api")]);
  expect(await workspace.findProjects("ap")).toEqual([join(root, "api"), join(root, "api-docs")]);
  expect(await workspace.findProjects("b-a")).toEqual([join(root, "team/web-api")]);
  expect(await workspace.findProjects("~/Workspace/team")).toEqual([join(root, "team")]);
  expect(await workspace.findProjects("/absent")).toEqual([]);
  await expect(workspace.resolveDirectory("Workspace")).rejects.toThrow("not a full path");
  await expect(workspace.resolveDirectory("~/.gitconfig")).rejects.toMatchObject({ code: "invalid_request" });
  expect(await workspace.repository(home)).toBeNull();
});

test("a worktree is planned, made once however often it is tried, and undone without losing work", async () => {
  const { workspace, project, git, write } = openDesk({ "src/a.txt": "a" });
  write({ "new.txt": "" });
  expect(await workspace.repository(project, "Fix the tests!")).toEqual({
    root: project,
    branch: "main",
    dirty: true,
    worktreeProblem: null,
    suggestedBranch: "ccg/fix-the-tests",
  });
  for (const name of ["a b", "-x", "@{-1}", "a..b", "HEAD", "a\0"]) {
    await expect(workspace.planWorktree(project, name)).rejects.toThrow("not a valid branch");
  }
  await expect(workspace.planWorktree(project, "main/next")).rejects.toThrow("main already exists");

  const plan = await workspace.planWorktree(join(project, "src"));
  expect(plan).toEqual({ root: project, branch: "ccg/agent-1", path: `${project}.worktrees/ccg-agent-1` });
  git("branch", plan.branch); // As a crash after git's first step leaves it.
  await workspace.addWorktree(plan);
  git("worktree", "lock", "--reason", "initializing", plan.path); // And during the checkout.
  await workspace.addWorktree(plan);
  await workspace.addWorktree(plan);
  expect([project, join(plan.path, "src"), "/"].map(branchOf)).toEqual(["main", "ccg/agent-1", null]);

  const second = await workspace.planWorktree(plan.path);
  expect(second.path).toBe(`${project}.worktrees/ccg-agent-2`);
  await workspace.addWorktree(second);
  write({ "../my project.worktrees/ccg-agent-2/work.txt": "" });
  await workspace.removeWorktree(second);
  await workspace.removeWorktree(plan);
  expect([plan.path, second.path].map(existsSync)).toEqual([false, true]);
  expect(git("branch", "--format=%(refname:short)")).toBe("ccg/agent-2\nmain\n");

  git("checkout", "--detach");
  expect(branchOf(project)).toBeNull();
  await expect(workspace.planWorktree(project)).rejects.toThrow("not on a branch");
});
