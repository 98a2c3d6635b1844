import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import * as story from "./story.js";

const DENY = "No, and tell Codex";

describe("the real Codex, from Telegram", () => {
  let world: World;
  let chat: story.Chat;

  beforeAll(async () => {
    world = await startWorld({ agents: ["codex"] });
    chat = story.chatWith(
      world,
      await world.startAgent("codex", { name: "desk", args: ["--no-daemon"] }),
      "desk",
    );
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test("answers a prompt, and gets a follow-up without cutting the reply off", async () => {
    await chat.hears(await chat.say("[[think]]"));
    await story.followsUpWhileBusy(world, chat);
  });

  test("gets a prompt once, though a crash left it half typed", () =>
    story.recoversFromHalfTypedPrompts(world, chat));

  test("takes words as words, and leaves a draft alone", async () => {
    await story.sendsWordsAsWords(world, chat);
    await story.keepsTheDraft(world, chat);
  });

  test("runs a command and an edit once they are approved, and not when denied", () =>
    story.approvesAndDenies(world, chat, { allow: "Yes, proceed", always: "ask again", deny: DENY }));

  test("is never approved by chat text", () => story.neverApprovesByChat(world, chat, DENY));

  test("takes the answer to a question that it does not wait for", async () => {
    await chat.say("[[ask]] [[slow:60]]");
    await chat.choose("Green", "Which colour");
    await expect.poll(async () => (await world.lab.prompts()).at(-1)).toContain('"answer":"Green"');
    await chat.rests();

    await chat.say("[[ask-multi]] [[slow:60]]");
    chat.topic.say("None of them", { replyTo: await chat.card("Lint", "Which checks") });
    await expect.poll(async () => (await world.lab.prompts()).at(-1)).toContain('"answer":"None of them"');
    await chat.rests();
  });

  test("is interrupted", () => story.isInterrupted(world, chat, "Interrupted."));

  test("shows a plan and starts on it", async () => {
    await chat.pane.keys("BTab");
    await chat.pane.waitFor("Plan mode (");
    chat.topic.say(`Plan ${await world.lab.play("[[plan]]")}`);
    await chat.choose("Yes, implement this plan", "Change the greeting.");
    await expect.poll(async () => (await world.lab.prompts()).at(-1)).toBe("Implement the plan.");
    await chat.rests();
  });

  test("runs commands, and reports one that it does not know", async () => {
    await story.runsShellCommand(chat);
    chat.topic.say("/nonsense");
    await chat.topic.waitFor("Codex has no /nonsense command.");
    await chat.hears(await chat.say("[[sub]]"));
    await story.compacts(chat);
  });

  test("goes on in the same topic after /clear", async () => {
    await story.startsAfresh(chat);
    story.expectEachReplyOnce(world, chat);
  });

  test("is resumed by ccgram, which approves no hook for the user", () =>
    story.isResumedWithHooks(world, chat, "Yes, proceed", async () => {
      await chat.choose("↓", "Hooks need review");
      await chat.pane.waitFor("› 2. Trust all");
      await chat.choose("Enter", "Hooks need review");
    }));

  test("asks several questions in a row with a model that waits for them", async () => {
    const started = await world.startAgent("codex", {
      name: "asker",
      args: ["--no-daemon", "-m", "scripted-model"],
    });
    const asker = story.chatWith(world, started, "asker");
    // A mode that is chosen while Codex is still starting is reset, so a first turn comes before it.
    await asker.hears(await asker.say());
    await asker.pane.keys("BTab");
    await asker.pane.waitFor("Plan mode (");
    const prompt = await asker.say("[[ask-many]]");
    await asker.choose("Blue", "1/2 Which colour");
    await asker.card("Lint", "2/2 Which checks");
    asker.topic.say("only the fast ones");
    await asker.hears(prompt);
    await asker.pane.waitFor(/answer: Blue[^]*note: only the fast ones/);
  });
});

test("two plain codex in one folder each reach their own topic, also after /clear", async () => {
  await using world = await startWorld({ agents: ["codex"] });
  const left = story.chatWith(world, await world.startAgent("codex", { name: "left" }), "left");
  const right = story.chatWith(world, await world.startAgent("codex", { name: "right" }), "right");

  // The same words on both screens prove nothing, and each topic says so.
  await world.daemon.stop();
  for (const { pane } of [left, right]) {
    await pane.waitFor("~/project");
    await pane.paste("hello");
    await pane.waitFor("› hello");
    await pane.keys("Enter");
    await pane.waitFor("Noted (5 characters).");
  }
  await world.daemon.start();
  for (const { topic } of [left, right]) await topic.waitFor("cannot tell yet which conversation");

  const oneOff = await world.scratch.run(
    "codex",
    ["exec", "hello [[say:A one-off run in the same folder.]]"],
    {
      cwd: world.scratch.project,
      input: "",
    },
  );
  expect(oneOff.stdout).toContain("A one-off run");
  const prompts = [await left.say(), await right.say("[[sub]]")] as const;
  await left.hears(prompts[0]);
  await right.hears(prompts[1]);
  await story.startsAfresh(left);
  await right.hears(await right.say());

  expect(left.topic.text()).not.toMatch(/in right|one-off/);
  expect(right.topic.text()).not.toMatch(/in left|one-off/);
  for (const chat of [left, right]) story.expectEachReplyOnce(world, chat);
  expect(world.group.topics()).toHaveLength(2);
});
