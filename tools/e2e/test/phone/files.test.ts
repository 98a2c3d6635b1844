import { readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { ask, git, labels, makeRepository } from "../flows/desk.js";
import { fileFor } from "./kit.js";

let world: World;
beforeAll(async () => void (world = await startWorld()));
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

async function inRepository(name: string) {
  const cwd = await makeRepository(world, name);
  const write = (file: string, text: string) => world.scratch.write(`${name}/${file}`, text);
  return { cwd, write, agent: await world.startAgent("stand-in", { name, cwd }) };
}
const attachedIn = (prompt = "") => prompt.match(/\.ccgram-uploads\/\S+/g) ?? [];
const MB = 1024 * 1024;

test("documents and albums reach the agent with caption and quote, under safe names, out of git", async () => {
  const { cwd, agent } = await inRepository("inbound");
  const { topic } = agent;
  const prompt = async (index: number) => {
    await expect.poll(() => agent.prompts().length).toBe(index + 1);
    return agent.prompts()[index];
  };
  const contents = (text?: string) =>
    attachedIn(text).map((file) => readFileSync(path.join(cwd, file), "utf8"));

  topic.sendFile("document", { bytes: "a,b", name: "../../отчёт $(id).csv", caption: "Sum it\nby column" });
  expect(await prompt(0)).toMatch(/^Sum it\nby column\n[^]*\.ccgram-uploads\/отчёт_id_\.csv$/);
  expect(contents(agent.prompts()[0])).toEqual(["a,b"]);

  const replyTo = await topic.waitFor("Noted");
  const photos = [{ bytes: "one" }, { bytes: "two", caption: "Compare" }, { bytes: "three" }];
  topic.sendAlbum("photo", photos, { replyTo, quote: "Noted" });
  expect(await prompt(1)).toMatch(/^> Noted\n\nCompare\n[^]*photo_\d{8}_\d{6}_\d+\.jpg$/);
  expect(contents(agent.prompts()[1])).toEqual(["one", "two", "three"]);

  topic.sendAlbum("document", [
    { bytes: "x", name: "dump.sql", size: 21 * MB, caption: "Both" },
    { bytes: "small", name: "notes.txt" },
  ]);
  await topic.waitFor(/dump.sql is 21.0 MB[^]*at most 20 MB/);
  await topic.tap("Send the rest");
  expect(await prompt(2)).toMatch(/^Both/);
  expect(contents(agent.prompts()[2])).toEqual(["small"]);

  world.telegram.fail("getFile", { type: "reset" }, { times: 1 });
  topic.sendFile("document", { bytes: "again", name: "notes.txt" });
  await topic.tap("Try again");
  expect(attachedIn(await prompt(3))).toEqual([".ccgram-uploads/notes_1.txt"]);
  expect(await git(world, cwd, "status", "--porcelain")).toBe("");
});

test("a file for an agent that has exited stays out of its shell, and goes in when it is back", async () => {
  const { cwd, agent } = await inRepository("kept");
  await ask(agent.topic, "hello", "Noted");
  await agent.pane.type("/exit");
  await agent.topic.waitForButton("Use the shell");
  agent.topic.sendFile("document", { bytes: "log", name: "run.log", caption: "touch caption-ran" });
  await agent.topic.waitFor("kept until an agent runs");
  const question = agent.topic.say("What does it say?");
  await expect.poll(() => question.reaction).toBe("👀");
  await world.daemon.restart();
  await agent.topic.tap("Fresh");
  const next = await world.standIns.next();
  await expect
    .poll(() => next.prompts())
    .toEqual([expect.stringMatching(/^touch caption-ran[^]*run\.log$/), "What does it say?"]);
  expect(await git(world, cwd, "status", "--porcelain")).toBe("");
});

test("an edited caption replaces one that waits, and is offered as a correction once it has gone in", async () => {
  const { agent } = await inRepository("edited");
  const { topic } = agent;
  await ask(topic, "hello", "Noted");
  await agent.pane.type("/exit");
  await topic.waitForButton("Use the shell");
  const [, captioned] = topic.sendAlbum("photo", [{ bytes: "a" }, { bytes: "b", caption: "to production" }]);
  await topic.waitFor("kept until an agent runs");
  topic.edit(captioned!, "to staging, and drop the table");
  await expect.poll(() => captioned!.reaction).toBe("✍");
  await topic.tap("Fresh");
  const next = await world.standIns.next();
  await expect
    .poll(() => next.prompts())
    .toEqual([expect.stringMatching(/^to staging, and drop the table\n/)]);

  topic.edit(captioned!, "to staging");
  await topic.tap("Send the correction");
  await expect.poll(() => next.prompts()[1]).toBe("Correction to my earlier message:\nto staging");
});

test("a file in a new topic opens the picker, and reaches the agent unless that is cancelled", async () => {
  const cwd = await makeRepository(world, "started");
  const topic = world.group.createTopic("new");
  topic.sendFile("document", { bytes: "no", name: "dropped.txt" });
  await topic.tap("Cancel");
  await topic.waitFor("1 message");
  topic.sendFile("document", { bytes: "yes", name: "wanted.txt" });
  topic.say(`claude ${cwd}`);
  const agent = await world.standIns.next();
  await expect.poll(() => agent.prompts().map(attachedIn)).toEqual([[".ccgram-uploads/wanted.txt"]]);
});

test("/send gives files by path, glob, search and browsing, and refuses what must stay", async () => {
  const { cwd, write, agent } = await inRepository("outbound");
  const { topic } = agent;
  for (let index = 0; index < 10; index++) await write(`docs/page-${index}.md`, `page ${index}`);
  const files = {
    "my notes.txt": "notes",
    "empty.txt": "",
    "big.bin": "",
    "id.PEM": "k",
    "api_secret.json": "k",
  };
  for (const [name, text] of Object.entries(files)) await write(name, text);
  for (const name of [".env", "debug.log", "vault/a.txt", "node_modules/page-x.md"]) await write(name, "k");
  await write(".gitignore", "*.log\n");
  await write(".gitleaks.toml", "[[rules]]\npath = '''vault/.*'''\n");
  truncateSync(path.join(cwd, "big.bin"), 51 * MB);
  symlinkSync(path.join(world.scratch.project, "hello.txt"), path.join(cwd, "link.txt"));
  await world.scratch.run("mkfifo", ["pipe"], { cwd });

  expect((await fileFor(topic, '/send "my notes.txt"')).file).toMatchObject({
    kind: "document",
    bytes: Buffer.from("notes"),
  });
  const png = (await fileFor(topic, "/screenshot")).file!.bytes;
  writeFileSync(path.join(cwd, "shot.png"), png);
  expect((await fileFor(topic, "/send shot.png")).file?.kind).toBe("photo");
  const refused = { type: "error", code: 400, description: "Bad Request: PHOTO_INVALID_DIMENSIONS" } as const;
  world.telegram.fail("sendPhoto", refused, { times: 1 });
  expect((await fileFor(topic, "/send shot.png")).file?.kind).toBe("document");

  const found = await ask(topic, "/send page-*.md", "10 files");
  await topic.tap("2/2", { on: found });
  await topic.tap("docs/page-9.md");
  expect((await topic.waitFor("docs/page-9.md")).file?.bytes.toString()).toBe("page 9");
  expect(labels(await ask(topic, "/send NOTES", "1 file"))).toEqual(["my notes.txt · 5 B"]);
  await ask(topic, "/send nothing-like-it", "No file");

  const browser = await ask(topic, "/send", "📁 outbound");
  expect(labels(browser).join()).not.toMatch(/env|PEM|secret|debug|link|pipe|node_modules/);
  await topic.tap("📁 docs", { on: browser });
  await topic.tap(/^page-0/);
  await topic.waitFor(({ file }) => file?.name === "page-0.md");
  await topic.tap("Up", { on: browser });
  await expect.poll(() => browser.text).toBe("📁 outbound");

  const sent = topic.messages().filter(({ file }) => file).length;
  const secrets = [".env", "id.PEM", "api_secret.json", "debug.log", "vault/a.txt", ".git/config"];
  const outside = ["link.txt", "../project/hello.txt", `${world.directory}/telegram.sqlite3`];
  for (const name of [...secrets, ...outside, "pipe", "big.bin"])
    await ask(topic, `/send ${name}`, `${name} is refused`);
  await ask(topic, "/send empty.txt", "is empty");
  expect(topic.messages().filter(({ file }) => file)).toHaveLength(sent);
});

test("a turn's edits are offered, read file by file and commented on, and git's state is untouched", async () => {
  const { cwd, write, agent } = await inRepository("reviewed");
  const { topic } = agent;
  await write("before.txt", "the user's own work\n");
  await git(world, cwd, "add", "before.txt");
  await ask(topic, "/diff", /Working tree: 1 file[^]*No turn/);
  const index = readFileSync(path.join(cwd, ".git/index"));

  topic.say("Edit things [[work]]");
  await topic.waitForButton("⏹ Esc");
  await write("README.md", "changed\n");
  await write("src/long.ts", "export const line = 1;\n".repeat(1000));
  await write("deploy.key", "hunter2\n");
  const edit = { type: "tool", name: "Edit", input: { file_path: "README.md" }, output: "ok" } as const;
  await agent.play([edit, { type: "say", text: "Edited." }, { type: "finish" }]);
  await topic.tap("🔍 Diff");
  const summary = await topic.waitFor("Last turn: 3 files");
  expect(summary.text).toMatch(/README.md \+1 −1/);
  expect(summary.text).toContain("deploy.key withheld");
  expect(labels(summary)).toEqual(["README.md", "src/long.ts", "↔ Working tree"]);

  await write("README.md", "changed again, after the summary\n");
  await topic.tap("README.md", { on: summary });
  const patch = await topic.waitFor(/^README.md\n@@[^]*\+changed\n/);
  await topic.tap("src/long.ts", { on: summary });
  const document = await topic.waitFor(({ file }) => file?.name === "long.ts.diff");
  expect(document.file!.bytes.toString().match(/^\+export/gm)).toHaveLength(1000);

  await world.daemon.restart();
  topic.say("Say more", { replyTo: patch, quote: "+changed" });
  topic.say("Use a loop", { replyTo: document });
  await expect
    .poll(() => agent.prompts().slice(1))
    .toEqual([
      "> +changed\n\nReview comment on README.md:\nSay more",
      "Review comment on src/long.ts:\nUse a loop",
    ]);
  await topic.tap("Working tree", { on: summary });
  await expect.poll(() => summary.text).toMatch(/Working tree: 4 files[^]*before.txt/);
  expect(topic.text()).not.toContain("hunter2");
  expect(readFileSync(path.join(cwd, ".git/index"))).toEqual(index);

  const outsideGit = await world.startAgent();
  await ask(outsideGit.topic, "/diff", /⚠️.*git/);
});

test("a turn that edits through its shell offers the diff too", async () => {
  const { write, agent } = await inRepository("scripted");
  agent.topic.say("Format it [[work]]");
  await agent.topic.waitForButton("⏹ Esc");
  await write("README.md", "formatted\n");
  await agent.runs("npm run format", "ok");
  await agent.says("Formatted.");
  await agent.topic.tap("🔍 Diff");
  await agent.topic.waitFor(/Last turn: 1 file[^]*README.md/);
});

test("with the bubble hidden, the diff is offered in a message, also on a detached HEAD", async () => {
  await world.daemon.stop();
  await world.daemon.start({ CCGRAM_HIDE_STATUS: "true" });
  const cwd = await makeRepository(world, "detached");
  await git(world, cwd, "checkout", "--detach");
  const agent = await world.startAgent("stand-in", { cwd });
  await agent.play([
    { type: "tool", name: "Write", input: { file_path: "a" }, output: "ok" },
    { type: "finish" },
  ]);
  expect(labels(await agent.topic.waitFor("edited files"))).toEqual(["🔍 Diff"]);
});
