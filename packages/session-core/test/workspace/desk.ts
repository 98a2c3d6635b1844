import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { silentLogger } from "../../src/ports/index.js";
import { createWorkspace, type WorkspaceOptions } from "../../src/workspace/index.js";

/** A scratch home with a project in it. A session's id is its folder's path from the project. */
export function openDesk(files: Record<string, string>, { isRepository = true } = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "ccgram-desk-")));
  const project = join(home, "my project");
  const stateDirectory = join(home, "st:ate");
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: project, env, encoding: "utf8", stdio: "pipe" });
  const write = (contents: Record<string, string | Uint8Array>) => {
    for (const [path, content] of Object.entries(contents)) {
      mkdirSync(dirname(join(project, path)), { recursive: true });
      writeFileSync(join(project, path), content);
    }
  };
  const commit = () => git("add", "--all") + git("commit", "--allow-empty", "-m", "Work");
  mkdirSync(project);
  write({ "../.gitconfig": "[user]\nname=Test\nemail=test@example.com\n", ...files });
  if (isRepository) {
    git("init", "-b", "main");
    commit();
  }
  const warnings: object[] = [];
  const opened: { close(): Promise<void> }[] = [];
  const open = (options: Partial<WorkspaceOptions> = {}) => {
    const logger = { ...silentLogger, warn: (fields: object) => void warnings.push(fields) };
    const workspace = createWorkspace({
      home,
      stateDirectory,
      env,
      logger,
      folderOf: (id) => join(project, id),
      ...options,
    });
    opened.push(workspace);
    return workspace;
  };
  onTestFinished(async () => {
    for (const workspace of opened) await workspace.close();
    rmSync(home, { recursive: true, force: true });
    expect(warnings).toEqual([]);
  });
  return { home, project, stateDirectory, git, write, commit, open, workspace: open() };
}

export function filesUnder(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile());
}
