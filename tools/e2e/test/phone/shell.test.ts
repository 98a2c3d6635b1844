import { existsSync } from "node:fs";
import path from "node:path";
import { startAssistStandIn } from "@ccgram/assist-stand-in";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { ask, labels } from "../flows/desk.js";
import { assistSettings, bindShell } from "./kit.js";

describe.each(["wrap", "replace"])("with the marker in %s mode", (mode) => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ settings: { CCGRAM_PROMPT_MODE: mode } });
    for (const name of ["zsh", "fish"]) world.scratch.addProgram(name);
    await world.scratch.write(".zshrc", "PROMPT='%F{blue}%1~%f %# '\n");
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test.each(["bash", "zsh", "fish"])(
    "%s gives output, exit codes and progress, and takes input only by reply",
    async (name) => {
      const { pane, topic } = await bindShell(world, name, [name]);
      topic.say("echo héllo '<b>'");
      const offer = await topic.waitForButton("Set up");
      expect(await pane.screen()).not.toContain("héllo");
      await topic.tap("Set up", { on: offer });
      await topic.waitFor("$ echo héllo '<b>'\nhéllo <b>");
      await expect.poll(() => offer.deleted).toBe(true);
      expect(await pane.screen()).toContain(mode === "wrap" ? "⌘0" : "ccgram:0");
      await ask(topic, "sh -c 'echo oops; exit 3'", "oops\n❌ Exit code 3");
      await pane.type("echo from the desk");
      await topic.waitFor("$ echo from the desk\nfrom the desk");

      const progress = await ask(
        topic,
        `sh -c 'echo Name?; read it; read secret; echo "got $it $secret"; sleep 600'`,
        /⏳[^]*\nName\?/,
      );
      await topic.tap("Run it afterwards", { on: await ask(topic, "echo queued", "What is this for?") });
      await topic.waitFor("Waiting. A command is still running");
      topic.say("Ada", { replyTo: progress });
      await topic.tap("Type it into", { on: await ask(topic, "my-password", "What is this for?") });
      await expect.poll(() => progress.text).toContain("got Ada my-password");
      expect(await pane.screen()).not.toContain("queued");
      const stale = { ...progress };
      await topic.tap("Ctrl-C", { on: progress });
      await topic.waitFor(/got Ada[^]*Exit code 130/);
      await topic.waitFor("$ echo queued\nqueued");
      expect(topic.text()).not.toContain("$ my-password");
      await expect.poll(() => progress.deleted).toBe(true);
      expect((await topic.tap("Ctrl-C", { on: stale })).text).toContain("has finished");
    },
  );
});

test("a desk's shell is not set up over a half-typed line, and Skip clears the line and adds no marker", async () => {
  await using world = await startWorld();
  const { pane, topic } = await bindShell(world, "desk");
  await pane.paste("echo half");
  await pane.waitFor("half");
  const cancelled = topic.say("touch cancelled");
  await expect.poll(() => cancelled.reaction).toBe("👀");
  const offer = await topic.waitFor("is waiting");
  await topic.tap("Cancel", { on: offer });
  await expect.poll(() => cancelled.reaction).toBeFalsy();
  await expect.poll(() => offer.deleted).toBe(true);

  const skipped = topic.say("touch skipped");
  expect((await topic.tap("Set up")).text ?? (await topic.waitFor("⚠️")).text).toContain("empty prompt");
  await topic.tap("Skip");
  await topic.waitFor(({ file }) => file);
  await expect.poll(() => existsSync(path.join(world.scratch.project, "skipped"))).toBe(true);
  expect(await pane.screen()).not.toMatch(/⌘|cancelled/);
  await expect.poll(() => skipped.reaction).toBe("👍");
});

test("with a model, words become a command to confirm, and a dangerous one is marked", async () => {
  const model = await startAssistStandIn();
  await using world = await startWorld({ settings: assistSettings(model, "LLM", "WHISPER") });
  world.scratch.defer(() => model.close());
  const suggests = (command: string) =>
    model.next("chat", { text: JSON.stringify({ command, explanation: "As asked.", dangerous: false }) });
  const exists = (name: string) => existsSync(path.join(world.scratch.project, name));
  const session = async () => (await world.client.sessions()).find(({ scope }) => scope === "created");
  const topic = world.group.createTopic("term");
  await ask(topic, `shell ${world.scratch.project}`, "Shell");
  await ask(topic, "!cat hello.txt", "hello world");

  // A shell of our own gets its marker back unasked.
  topic.say("!exec bash");
  await expect.poll(async () => (await session())?.shell?.marked).toBe(false);
  await ask(topic, "!echo again", "$ echo again\nagain");

  await ask(topic, `!echo key-${model.apiKey}`, /key-\S+\nkey-/);
  suggests("mkdir made");
  const card = await ask(topic, "make a folder", "mkdir made\nAs asked.");
  expect(JSON.stringify(model.requests.at(-1)?.body)).toMatch(/make a folder.*bash.*project.*again/);
  expect(JSON.stringify(model.requests.at(-1)?.body)).not.toContain(model.apiKey);
  expect([labels(card), exists("made")]).toEqual([["▶ Run", "✏ Edit", "✕ Cancel"], false]);
  await topic.tap("Run", { on: card });
  await topic.waitFor("$ mkdir made");

  suggests("rm -rf made");
  const risky = await ask(topic, "remove it", "may be dangerous");
  expect(labels(risky)).toEqual(["⚠ Confirm Run", "✕ Cancel"]);
  const cwdIs = (end: string) => expect.poll(async () => (await session())?.cwd.endsWith(end)).toBe(true);
  await ask(topic, "!cd made", "$ cd made");
  await cwdIs("made");
  expect((await topic.tap("Confirm Run", { on: risky })).text).toContain("has left it");
  await ask(topic, "!cd ..", "$ cd ..");
  await cwdIs("project");
  await topic.tap("Confirm Run", { on: risky });
  await expect.poll(() => exists("made")).toBe(false);

  suggests("echo draft");
  model.next("transcription", { text: "say something" });
  topic.sendFile("voice", { bytes: "OggS" });
  await topic.tap("Make a command");
  await topic.tap("Edit");
  await ask(topic, "echo final", "$ echo final\nfinal", {
    replyTo: await topic.waitFor("reply with the command"),
  });

  suggests("cat hello.txt");
  const fix = await ask(topic, "!cat helo.txt", /^cat hello.txt/);
  await topic.tap("Cancel", { on: fix });
  await expect.poll(() => fix.deleted).toBe(true);

  model.next("chat", { status: 400, message: "No such model" }, "hang", { text: "touch unparsed" });
  topic.say("touch wish");
  for (const reason of ["No such model", "within 4 s"])
    await topic.tap("Try again", { on: await topic.waitFor(reason) });
  await topic.waitFor(/dangerous[^]*touch unparsed/);
  expect([exists("wish"), exists("unparsed")]).toEqual([false, false]);
});
