import { chmodSync, existsSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import type { Changes } from "@ccgram/protocol";
import { expect, test } from "vitest";
import { filesUnder, openDesk } from "./desk.js";

const summary = ({ files }: Changes) =>
  files.map(
    (file) => `${file.change} ${file.path} ${file.withheld ? "withheld" : `+${file.added} -${file.removed}`}`,
  );
const lines = (word: string) => Array.from({ length: 20 }, (_, index) => `${word} ${index}\n`).join("");
const storedIn = (folder: string) =>
  filesUnder(folder)
    .map((file) => (file.includes("/objects/") ? inflateSync(readFileSync(file)) : readFileSync(file)))
    .join();
/** A moment after everything written so far. */
async function later() {
  const moment = Date.now() + 50;
  await expect.poll(() => Date.now()).toBeGreaterThan(moment);
}

test("a turn shows the agent's edits and commits, not the user's, also after a restart", async () => {
  const desk = openDesk({ "a.txt": "one\n", "old.txt": lines("old"), "gone.txt": "gone\n" });
  desk.write({ "a.txt": "one\nuser\n", "notes.txt": "user\n" });
  expect((await desk.workspace.changes(".", "turn")).scope).toBe("tree");
  await later();
  desk.workspace.turnStarted(".");
  await desk.workspace.close();

  const workspace = desk.open();
  desk.write({ "a.txt": "one\nuser\nagent\n" });
  desk.git("mv", "old.txt", "new\tnäme*.txt");
  desk.commit();
  workspace.turnStarted(".");
  rmSync(join(desk.project, "gone.txt"));
  desk.write({ "logo.png": Buffer.from([0, 1]), "huge.txt": "x".repeat(3 << 20) });
  symlinkSync("../.gitconfig", join(desk.project, "link"));
  workspace.turnEnded(".");
  workspace.turnEnded(".");
  const turn = await workspace.changes(".", "turn");
  expect(summary(turn)).toEqual([
    "modified a.txt +1 -0",
    "deleted gone.txt +0 -1",
    "added huge.txt +0 -0",
    "added link +1 -0",
    "added logo.png +0 -0",
    "renamed new\tnäme*.txt +0 -0",
  ]);

  desk.write({ "a.txt": "rewritten\n" });
  expect(await workspace.changes(".", "turn")).toEqual(turn);
  expect(summary(await workspace.changes(".", "tree"))).toContain("modified a.txt +1 -3");
  const patch = async (path: string) => (await desk.open().patch(".", turn.revision, path)).text;
  expect(await patch("a.txt")).toContain(" one\n user\n+agent\n");
  expect(await patch("new\tnäme*.txt")).toContain("rename from old.txt");
  expect(await patch("link")).toContain("+../.gitconfig");
  await expect(patch("huge.txt")).rejects.toThrow("over 2 MB");
  await expect(workspace.patch(".", "--all", "a.txt")).rejects.toMatchObject({ code: "not_found" });
});

test("edits and commits made before the first snapshot is done still count", async () => {
  const { workspace, write, project, commit } = openDesk({ "a.txt": "a\n" });
  const turn = async (work: () => void) => {
    await later();
    workspace.turnStarted(".");
    work();
    workspace.turnEnded(".");
    return summary(await workspace.changes(".", "turn"));
  };
  expect(await turn(() => write({ "a.txt": "a\nb\n", "c.txt": "c\n" }))).toEqual([
    "modified a.txt +1 -0",
    "added c.txt +1 -0",
  ]);
  expect(
    await turn(() => {
      write({ "a.txt": "a\nb\nc\n" });
      rmSync(join(project, "c.txt"));
    }),
  ).toEqual(["modified a.txt +1 -0", "deleted c.txt +0 -1"]);
  expect(await turn(() => {})).toEqual([]);
  commit();
  expect(
    await turn(() => {
      write({ "d.txt": "d\n" });
      commit();
    }),
  ).toEqual(["added d.txt +1 -0"]);
});

test("secrets reach no patch and no snapshot, under any name", async () => {
  const desk = openDesk({ "a.pem": lines("hunter2 a"), "box/b.key": "hunter2 b", ".github/ci.yml": "a\n" });
  const { workspace, project } = desk;
  desk.write({ ".env": "hunter2 env", ".npmrc": "hunter2 npm" });
  await later();
  workspace.turnStarted(".");
  await workspace.changes(".", "turn");
  renameSync(join(project, "a.pem"), join(project, "a.txt"));
  renameSync(join(project, ".env"), join(project, "env.txt"));
  rmSync(join(project, "box"), { recursive: true });
  desk.write({ ".npmrc": "hunter2 new", box: "a file now\n", ".github/ci.yml": "b\n" });
  const changes = await workspace.changes(".", "turn");
  expect(summary(changes).filter((line) => !line.endsWith("withheld"))).toEqual([
    "modified .github/ci.yml +1 -1",
    "added box +1 -0",
  ]);
  for (const path of ["a.txt", "env.txt", ".npmrc", "box/b.key"]) {
    await expect(workspace.patch(".", changes.revision, path)).rejects.toThrow("withheld");
  }
  const { text } = await workspace.patch(".", changes.revision, "box");
  expect(text).toContain("+a file now");
  expect(storedIn(desk.stateDirectory)).toContain("a file now");
  expect(text + storedIn(desk.stateDirectory)).not.toContain("hunter2");

  desk.write({ "a.txt": `${lines("hunter2 a")}edited\n` });
  expect(summary(await workspace.changes(".", "tree"))).toEqual(
    expect.arrayContaining(["added a.txt withheld", "added env.txt withheld", "added box +1 -0"]),
  );
  expect(storedIn(desk.stateDirectory)).not.toContain("hunter2");
});

test("an uncommitted secret that is renamed and edited stays withheld in later turns", async () => {
  const { workspace, write, project, stateDirectory } = openDesk({ "a.txt": "a\n" });
  write({ ".env": "hunter2\n", ".a.txt.swp": "editor" });
  const turn = async (work: () => void) => {
    await later();
    workspace.turnStarted(".");
    await workspace.changes(".", "turn");
    work();
    workspace.turnEnded(".");
    return summary(await workspace.changes(".", "turn"));
  };
  const replace = (old: string, files: Record<string, string>) => () => {
    rmSync(join(project, old));
    write(files);
  };
  expect(await turn(replace(".a.txt.swp", { "b.txt": "b\n" }))).toContain("added b.txt +1 -0");
  expect(await turn(replace(".env", { "env.txt": "export hunter2\n" }))).toContain("added env.txt withheld");
  await turn(() => write({ "env.txt": "export hunter2 again\n", "c.txt": "c\n" }));
  expect(summary(await workspace.changes(".", "tree"))).toEqual([
    "added b.txt +1 -0",
    "added c.txt +1 -0",
    "added env.txt withheld",
  ]);
  expect(storedIn(stateDirectory)).not.toContain("hunter2");
});

test("a review changes nothing in the repository and runs none of its programs", async () => {
  const desk = openDesk({
    "app/a.txt": "a\n",
    "app/same.txt": "same\n",
    "b.txt": "b\n",
    ".gitattributes": "* diff=x filter=x\n",
  });
  const program = join(desk.home, "program");
  desk.git("config", "core.splitIndex", "true");
  desk.write({
    "../program": '#!/bin/sh\ntouch "$0.ran"\n',
    ".git/hooks/post-index-change": `#!/bin/sh\n${program}\n`,
  });
  for (const file of [program, join(desk.project, ".git/hooks/post-index-change")]) chmodSync(file, 0o755);
  for (const key of [
    "core.fsmonitor",
    "diff.external",
    "diff.x.textconv",
    "diff.x.command",
    "filter.x.clean",
  ])
    desk.git("config", key, program);
  desk.git("config", "filter.x.required", "true");
  desk.write({ "app/a.txt": "b\n", "app/same.txt": "same\n", "b.txt": "outside the session\n" });
  const stamps = () => filesUnder(desk.project).map((file) => [file, statSync(file).ctimeMs]);
  const before = stamps();

  desk.workspace.turnStarted("app");
  desk.workspace.turnEnded("app");
  const changes = await desk.workspace.changes("app", "tree");
  expect(summary(changes)).toEqual(["modified a.txt +1 -1"]);
  expect((await desk.workspace.patch("app", changes.revision, "a.txt")).text).toContain(
    "+++ b/a.txt\n@@ -1 +1 @@\n-a\n+b\n",
  );
  expect((await desk.workspace.repository(desk.project))?.dirty).toBe(true);
  expect(stamps()).toEqual(before);
  expect(existsSync(`${program}.ran`)).toBe(false);
});

test("old snapshots are dropped, and a forgotten session leaves nothing", async () => {
  const { workspace, write, stateDirectory, git } = openDesk({ "a.txt": "" }, { isRepository: false });
  await expect(workspace.changes(".", "tree")).rejects.toThrow("not in a git repository");
  git("init");
  const counts = [];
  for (let turn = 0; turn < 4; turn++) {
    workspace.turnStarted(".");
    write({ "a.txt": `${turn}\n` });
    workspace.turnEnded(".");
    await workspace.patch(".", "", "").catch(() => {});
    await later();
    counts.push(filesUnder(stateDirectory).length);
  }
  expect(counts[3]).toBe(counts[1]);
  expect(summary(await workspace.changes(".", "tree"))).toEqual(["added a.txt +1 -0"]);
  workspace.forget(".");
  await workspace.close();
  expect(filesUnder(stateDirectory)).toEqual([]);
});
