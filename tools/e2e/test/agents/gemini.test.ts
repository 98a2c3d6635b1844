import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import * as story from "./story.js";

const DENY = "No, suggest changes";

describe("the real Gemini CLI, from Telegram", () => {
  let world: World;
  let chat: story.Chat;

  beforeAll(async () => {
    world = await startWorld({ agents: ["gemini"] });
    await world.scratch.write(".gemini/extensions/polite/gemini-extension.json", {
      name: "polite",
      version: "1.0.0",
    });
    await world.scratch.write(".gemini/extensions/polite/commands/greet.toml", 'prompt = "Greet {{args}}"');
    chat = story.chatWith(world, await world.startAgent("gemini", { name: "desk" }), "desk");
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());
  const send = async (text: string) =>
    world.client.act(await chat.session(), { kind: "message.send", data: { text } });

  test("answers a prompt without hooks, and gets a follow-up after its turn", async () => {
    await chat.hears(await chat.say("[[think]]"));
    // Its transcript does not mark the end of a turn.
    await chat.topic.waitFor(({ text, sound }) => sound && text.includes("✓ Done"));
    await story.followsUpWhileBusy(world, chat);
  });

  test("gets a prompt once, though a crash left it half typed", () =>
    story.recoversFromHalfTypedPrompts(world, chat));

  test("takes words as words, and leaves a draft alone", async () => {
    await story.sendsWordsAsWords(world, chat);
    await story.keepsTheDraft(world, chat);
  });

  test("expands no mention, and is given no word that would freeze it", async () => {
    const sent = chat.topic.say("ask @hello.txt or me@example.com about @hel");
    await expect.poll(() => sent.reaction).toBe("👍");
    await expect
      .poll(async () => (await world.lab.prompts()).at(-1))
      .toBe("ask \\@hello.txt or me\\@example.com about \\@hel");
    const { messages } = await world.client.history((await chat.session()).id);
    expect(messages.findLast(({ role }) => role === "user")?.parts).toMatchObject([{ text: sent.text }]);
    await chat.rests();

    await expect(send("x".repeat(60_000))).rejects.toThrow("10,000 characters without a space");
  });

  test("gets the next prompt whole after it has stalled over one", async () => {
    const tty = (await chat.pane.format("#{pane_tty}")).replace("/dev/", "");
    const pid = Number(
      (await world.scratch.run("pgrep", ["-n", "-t", tty, "-f", "max-old-space-size"])).stdout,
    );
    expect(pid).toBeGreaterThan(1);
    process.kill(pid, "SIGSTOP");
    await expect(send("Unheard words").finally(() => process.kill(pid, "SIGCONT"))).rejects.toThrow(
      "not reading",
    );
    const next = await chat.say();
    await chat.hears(next);
    expect((await world.lab.prompts()).at(-1)).toBe(next.text);
  });

  test("runs a command and an edit once they are approved, and not when denied", () =>
    story.approvesAndDenies(world, chat, {
      allow: "Allow once",
      always: "Allow for this session",
      deny: DENY,
    }));

  test("is never approved by chat text", () => story.neverApprovesByChat(world, chat, DENY));

  test("takes a choice, several ticks and words of the user's own", async () => {
    const many = await chat.say("[[ask-many]]");
    await chat.choose("Green", "1/2 Which colour");
    await chat.card("Lint", "2/2 Which checks");
    // A tick made at the desk is not part of the answer given here.
    await chat.pane.keys("2");
    await chat.pane.waitFor("[x] Unit");
    for (const label of ["Lint", "Browser", "Submit"]) await chat.choose(label);
    await chat.hears(many);
    await chat.pane.waitFor(/→ Green[^]*→ (Lint, Browser|Browser, Lint) /);

    const own = await chat.say("[[ask]]");
    await chat.card("Red", "Which colour");
    chat.topic.say("Purple, please");
    await chat.hears(own);
    await chat.pane.waitFor("→ Purple, please");

    const questions = [{ question: "What is it called?", header: "Name", type: "text" }];
    const named = await chat.say(`[[tool:ask_user ${JSON.stringify({ questions })} ]]`);
    await chat.card("Type an answer", "What is it called?");
    chat.topic.say("2 birds");
    await chat.hears(named);
    await chat.pane.waitFor("→ 2 birds");
  });

  test("is interrupted", () => story.isInterrupted(world, chat, "Request cancelled."));

  test("shows a plan and starts on it", async () => {
    // The lasting choice for the edit above switched to this mode.
    await chat.pane.waitFor("auto-accept edits");
    await chat.pane.keys("BTab");
    await chat.pane.waitFor("Shift+Tab to manual");
    const revised = await chat.say("[[plan]]");
    chat.topic.say("Add a test", { replyTo: await chat.card("Yes, manually accept edits") });
    await chat.hears(revised);
    await chat.pane.waitFor("Add a test");

    const plan = await chat.say("[[plan]]");
    await chat.choose("Yes, manually accept edits", "Change the greeting.");
    await chat.hears(plan);
    await chat.pane.waitFor("Plan approved");
  });

  test("runs commands, reports one that it does not know, and repeats nothing after /compress", async () => {
    await story.runsShellCommand(chat);
    chat.topic.say("/comp");
    await chat.topic.waitFor("Gemini has no /comp command.");
    chat.topic.say("/greet Ada");
    await expect.poll(async () => (await world.lab.prompts()).at(-1)).toBe("Greet Ada");
    expect((await world.lab.prompts()).filter((prompt) => prompt.startsWith("/comp"))).toEqual([]);
    await chat.rests();
    chat.topic.say("/compress");
    await chat.topic.waitFor("Conversation compacted.");
    await chat.hears(await chat.say());
    story.expectEachReplyOnce(world, chat);
  });

  test("takes a prompt in vim's normal mode", async () => {
    chat.topic.say("/vim");
    await chat.pane.waitFor("[INSERT]");
    await chat.pane.keys("Escape");
    await chat.pane.waitFor("[NORMAL]");
    const prompt = await chat.say("", "dd is no edit");
    await chat.hears(prompt);
    expect((await world.lab.prompts()).at(-1)).toBe(prompt.text);
    chat.topic.say("/vim");
    await chat.pane.waitFor("Type your message");
  });

  test("goes on in the same topic after /clear", () => story.startsAfresh(chat));

  test("is resumed by ccgram, now with hooks", () => story.isResumedWithHooks(world, chat, "Allow once"));

  test("asks whether to trust a new folder, and then takes the message that waited", async () => {
    await world.scratch.write("stranger/hello.txt", "hello");
    const cwd = `${world.scratch.home}/stranger`;
    const started = await world.startAgent("gemini", { name: "new", cwd, ready: /Do you trust/ });
    const other = story.chatWith(world, started, "new");
    await other.card("Trust folder (stranger)", "Do you trust");
    const prompt = await other.say();
    await other.choose("Trust folder (stranger)");
    await other.hears(prompt);
  });
});

test("a command that the real Gemini CLI queues while its MCP servers start is reported as not run", async () => {
  await using world = await startWorld({ agents: ["gemini"] });
  const mcpServers = { silent: { command: "sleep", args: ["600"] } };
  await world.scratch.write("project/.gemini/settings.json", { mcpServers });
  const chat = story.chatWith(world, await world.startAgent("gemini", { name: "early" }), "early");
  await chat.rests();
  expect(
    await world.client.act(await chat.session(), { kind: "message.send", data: { text: "!echo early" } }),
  ).toMatchObject({ outcome: "unknown", error: { message: expect.stringContaining("as a prompt") } });
});
