// Installs ccgram outside the checkout, from `npm pack` and from a git URL, and makes each do the main job.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { waitFor } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";

const checkout = join(import.meta.dirname, "../..");
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "ccgram-install-")));
const source = join(scratch, "source");
// Where SQLite has to be compiled, this takes a third of the time.
const env = { ...process.env, CFLAGS: "-O0", CXXFLAGS: "-O0" };

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 64 << 20 })).stdout.trim();
}

/** What a fresh clone would hold if the working tree were committed. */
async function makeSource() {
  const isMade = (path) => ["node_modules", "dist", ".turbo", ".git", ".env"].includes(basename(path));
  fs.cpSync(checkout, source, { recursive: true, filter: (path) => path === checkout || !isMade(path) });
  const git = (...args) =>
    run(source, "git", "-c", "user.name=check", "-c", "user.email=check@example.com", ...args);
  await git("init", "-q");
  await git("add", "-A");
  await git("commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "Snapshot");
}

async function install(name, spec) {
  const prefix = join(scratch, name);
  await run(
    scratch,
    "npm",
    "install",
    "--global",
    "--prefix",
    prefix,
    "--prefer-offline",
    "--no-audit",
    spec,
  );
  return prefix;
}

async function doMainJob(prefix) {
  const world = await startWorld({ program: join(prefix, "bin/ccgram"), api: true });
  try {
    const agent = await world.startAgent();
    agent.topic.say("Run the tests");
    await waitFor("the prompt", () => agent.prompts().includes("Run the tests"));
    await agent.says("All **green**.");
    await agent.topic.waitFor("All green.");

    // The parts that are files or native modules of their own.
    agent.topic.say("/screenshot");
    await waitFor("a screenshot", () => agent.topic.messages().some(({ file }) => file));
    assert.match(await (await fetch(world.daemon.url)).text(), /<!doctype html>/i);
    assert.equal((await world.cli(["hook", "--install"])).code, 0);
    await world.daemon.restart({ CCGRAM_MULTIPLEXER: "pty" });
    await world.client.create({ provider: "shell", directory: world.scratch.project });
    assert.equal(await world.daemon.stop(), 0);
  } catch (error) {
    console.error(await world.describe());
    throw error;
  } finally {
    await world.close();
  }
}

async function fromTarball() {
  const tarball = await run(source, "npm", "pack", "--silent", "--pack-destination", scratch);
  await doMainJob(await install("packed", join(scratch, tarball)));
  console.log("Installed from npm pack, it does the main job.");
}

async function fromGit() {
  const url = `git+file://${source}`;
  const prefix = await install("cloned", url);
  const record = fs.readFileSync(join(prefix, "lib/node_modules/ccgram/source.json"), "utf8");
  assert.deepEqual(JSON.parse(record), { url }, "/upgrade must know where to update from");
  await doMainJob(prefix);
  console.log("Installed from a git URL, it does the main job.");
}

try {
  await makeSource();
  for (const outcome of await Promise.allSettled([fromTarball(), fromGit()])) {
    if (outcome.status === "fulfilled") continue;
    console.error(outcome.reason);
    process.exitCode = 1;
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
