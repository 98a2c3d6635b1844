import { existsSync, readFileSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import path from "node:path";
import { waitFor } from "@ccgram/agent-lab";
import { startWorldOn, type BackendName } from "@ccgram/world";
import { expect, test } from "vitest";
import { aMinuteLater, makeFolder, startOf } from "./desk.js";

/** Every new shell goes to `~/elsewhere`, and takes `~/doomed` away as it does. */
async function wandering(backend: BackendName, shell: string, settings = {}) {
  const world = await startWorldOn(backend, { start: false, settings });
  const { scratch } = world;
  const program = scratch.addProgram(shell);
  await makeFolder(world, "elsewhere");
  await mkdir(path.join(scratch.home, ".config/fish"), { recursive: true });
  for (const file of [".profile", ".bashrc", ".zshrc", ".config/fish/config.fish"])
    await appendFile(path.join(scratch.home, file), "cd ~/elsewhere; rm -rf ~/doomed\n");
  await scratch.write(".tmux.conf", `set -g default-command 'exec ${program}'\n`);
  await world.daemon.start({ SHELL: program });
  return world;
}

const written = (file: string) =>
  waitFor(file, () => existsSync(file) && readFileSync(file, "utf8").trimEnd());

test.each([
  ["tmux", "bash"],
  ["tmux", "zsh"],
  ["tmux", "fish"],
  ["pty", "zsh"],
  ["herdr", "bash"],
  ["agterm", "bash"],
] as const)("on %s a cd in the profile of %s does not move an agent", async (backend, shell) => {
  await using world = await wandering(backend, shell);
  const directory = await makeFolder(world, "it's $mine");
  const { cwd } = await world.client.create({ provider: "claude", directory });
  expect(startOf(await world.standIns.next()).cwd).toBe(directory);
  expect(cwd).toBe(directory);

  const keys = await makeFolder(world, "é\t100%\x15\n!");
  await world.client.create({ provider: "claude", directory: keys });
  expect(startOf(await world.standIns.next()).cwd).toBe(keys);
});

test.each(["bash", "zsh", "fish"])("nor does %s move a plain shell or a split's command", async (shell) => {
  await using world = await wandering("tmux", shell);
  const { client, scratch } = world;
  const directory = await makeFolder(world, "mine");
  const { id } = await client.create({ provider: "shell", directory });
  await world.tmux.run("send-keys", "-t", "ccgram:mine", "pwd > ~/shell", "Enter");
  expect(await written(path.join(scratch.home, "shell"))).toBe(directory);
  await expect.poll(async () => (await client.sessions({ refresh: true }))[0]?.cwd).toBe(directory);

  const data = { command: "true; pwd > ~/'split at'" };
  await client.act(await client.session(id), { kind: "terminal.split", data });
  expect(await written(path.join(scratch.home, "split at"))).toBe(directory);
});

test("a folder that cannot be entered starts nothing elsewhere, then or on a second try", async () => {
  await using world = await wandering("tmux", "bash", { CCGRAM_CLAUDE_COMMAND: "true; claude" });
  const { client, tmux } = world;
  const { id } = await client.create({ provider: "claude", directory: await makeFolder(world, "doomed") });
  await expect
    .poll(() => tmux.run("capture-pane", "-pJ", "-t", "ccgram:doomed"))
    .toMatch(/No such file[^]*\n\$/);
  await aMinuteLater(world);
  await expect.poll(async () => (await client.session(id)).formerAgent).not.toBeNull();
  await expect(client.relaunch(id, { from: { type: "fresh" } })).rejects.toThrow("There is no folder");
  expect(world.standIns.all()).toEqual([]);

  const shell = await client.create({ provider: "shell", directory: await makeFolder(world, "doomed") }).then(
    (session) => session.id,
    () => "closed before it was listed",
  );
  await expect.poll(async () => (await client.sessions()).map((each) => each.id)).not.toContain(shell);
});
