import { mkdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import * as story from "./story.js";

async function changeSettings(world: World, file: string, changes: object) {
  const settings: unknown = JSON.parse(await readFile(path.join(world.scratch.home, file), "utf8"));
  await world.scratch.write(file, Object.assign({}, settings, changes));
}

describe("the real Claude Code with no set-up, from Telegram", () => {
  let world: World;
  let chat: story.Chat;

  beforeAll(async () => {
    world = await startWorld({ agents: ["claude"] });
    chat = story.chatWith(world, await world.startAgent("claude", { name: "desk" }), "desk");
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test("reports a command that it does not know, and completes none", async () => {
    chat.topic.say("/comp");
    await chat.topic.waitFor("Unknown command: /comp");
    await chat.rests();
  });

  test("answers a prompt, and takes a follow-up without cutting the reply off", async () => {
    await chat.hears(await chat.say("[[think]]"));
    await story.followsUpWhileBusy(world, chat);
    expect(await chat.session()).toMatchObject({ model: expect.stringMatching(/^claude/), mode: "Def" });
  });

  test("takes words as words, however long", async () => {
    // Claude may join the prompts in its queue into one turn.
    await story.sendsWordsAsWords(world, chat, { oneByOne: true });
    chat.topic.say("exit");
    await expect.poll(async () => (await world.lab.prompts()).at(-1)).toBe("\\exit");
    await chat.rests();
    // The first goes in pieces, and the second is near the protocol's limit.
    for (const length of [12, 2000]) {
      const text = Array.from({ length }, (_, line) => `${line}: héllo 世界 🙂 word.`).join("\n");
      await world.client.act(await chat.session(), { kind: "message.send", data: { text } });
      await expect.poll(async () => (await world.lab.prompts()).at(-1)).toBe(text);
      await chat.rests();
    }
  });

  test("gets a prompt once, though a crash left it half typed", () =>
    story.recoversFromHalfTypedPrompts(world, chat));

  test("sends a prompt past a draft at the desk, which stays there", async () => {
    await chat.pane.paste("half a thought");
    await chat.pane.waitFor("half a thought");
    const prompt = await chat.say("[[shell:touch past-draft.txt]]");
    await chat.choose("Yes", "touch past-draft.txt");
    await chat.hears(prompt);
    expect(chat.exists("past-draft.txt")).toBe(true);

    const next = await chat.say();
    await chat.hears(next);
    expect((await world.lab.prompts()).slice(-2)).toEqual([prompt.text, next.text]);
    await chat.pane.waitFor(/❯.half a thought/);
    await chat.pane.keys("C-u");
    await expect.poll(() => chat.pane.screen()).not.toContain("half a thought");
  });

  test("runs commands and an edit once they are approved, and not when denied", async () => {
    const tall = Array.from({ length: 60 }, (_, line) => `touch tall-${line}.txt`).join("\n");
    const made = await chat.say(`[[parallel]] [[shell:${tall}]] [[edit]]`);
    await chat.choose("Yes", "touch one.txt");
    await chat.choose("Yes", "touch two.txt");
    await chat.choose("Yes", tall);
    await chat.choose("Yes", "-hello world\n+hello there");
    await chat.hears(made);
    expect(["one.txt", "two.txt", "tall-59.txt"].map(chat.exists)).toEqual([true, true, true]);
    expect(await readFile(path.join(world.scratch.project, "hello.txt"), "utf8")).toContain("hello there");

    // From here on, Claude shows its panel of changed files beside every dialog.
    await chat.pane.waitFor("files changed");
    await chat.say("[[shell:touch denied.txt]]");
    await chat.choose("No", "touch denied.txt");
    await chat.rests();
    expect(chat.exists("denied.txt")).toBe(false);
  });

  test("is never approved by chat text", () => story.neverApprovesByChat(world, chat, "No"));

  test("takes each kind of answer", async () => {
    const prompt = await chat.say("[[ask]] [[ask]] [[ask-multi]] [[ask-multi]] [[ask-many]]");
    const answered = (text: string) => expect.poll(async () => (await answers()).at(-1)).toBe(text);
    const answers = async () => {
      const { messages } = await world.client.history((await chat.session()).id);
      return messages.flatMap(({ parts }) =>
        parts.flatMap(
          (part) => (part.type === "tool" && part.name === "AskUserQuestion" && part.output?.text) || [],
        ),
      );
    };
    /** The card of a question that looks just like the one before. */
    const askedAgain = async (label: string, earlier: unknown) => {
      await expect.poll(() => chat.card(label)).not.toBe(earlier);
    };

    const colour = await chat.card("Green");
    await chat.choose("Green", "Which colour");
    await answered("Which colour should the button be? → Green");
    await askedAgain("Green", colour);
    chat.topic.say("teal,\nor 2 shades darker");
    await answered("Which colour should the button be? → teal,\nor 2 shades darker");

    const checks = await chat.card("Lint");
    for (const label of ["Lint", "Browser", "Submit"]) await chat.choose(label, "Which checks");
    await answered("Which checks should run? → Lint, Browser");
    await askedAgain("Lint", checks);
    chat.topic.say("only the fast ones");
    await answered("Which checks should run? → only the fast ones");

    await chat.choose("Blue", "1/2 Which colour");
    for (const label of ["Unit", "Submit"]) await chat.choose(label, "2/2 Which checks");
    await answered("Which colour should the button be? → Blue\nWhich checks should run? → Unit");
    await chat.hears(prompt);
  });

  test("is interrupted", () => story.isInterrupted(world, chat, "Interrupted."));

  test("shows a plan, takes feedback on it, and starts on it", async () => {
    for (const mode of ["Edit", "Plan"]) {
      await chat.pane.keys("BTab");
      await expect.poll(async () => (await chat.session()).mode).toBe(mode);
    }
    await chat.say("[[plan]]");
    await chat.choose("Type an answer", "Change the greeting.");
    chat.topic.say("Keep it shorter");
    await chat.topic.waitFor("✅ Keep it shorter");
    await chat.rests();
    const { home, project } = world.scratch;
    const transcript = `${home}/.claude/projects/${project.replace(/[^a-z\d]/gi, "-")}/${(await chat.session()).conversation?.id}.jsonl`;
    await expect.poll(() => readFile(transcript, "utf8")).toContain("Keep it shorter");
    const history = async () => JSON.stringify(await world.client.history((await chat.session()).id));
    await expect.poll(history).toContain("Rejected by the user: Keep it shorter");
    const second = await chat.say("[[plan]]");
    await chat.choose("Yes, manually approve edits", "Change the greeting.");
    await chat.hears(second);
    expect((await chat.session()).mode).toBe("Def");
  });

  test("runs commands, and mirrors a picker with a key pad", async () => {
    chat.topic.say("!echo '<from>' the shell");
    await chat.topic.waitFor("<from> the shell");
    await chat.rests();
    chat.topic.say("/model");
    await chat.choose("Esc", "Select model");
    await chat.topic.waitFor("Kept model as");
    await chat.rests();
  });

  test("shows tasks, and neither a subagent's words nor a summary", async () => {
    chat.topic.say(`Delegate ${await world.lab.play("[[todo]] [[sub]]")}`);
    // The subagent's end starts a second turn.
    await chat.pane.waitFor(/Agent "Survey the project" finished[^]*Done\./);
    await chat.rests();
    await expect
      .poll(async () => (await chat.session()).tasks.map(({ status }) => status))
      .toEqual(["done", "running", "open"]);
    await expect.poll(async () => (await chat.session()).subagents).toEqual([]);
    await story.compacts(chat);
  });

  test("goes on in the same topic after /clear, and after a resume", async () => {
    const conversationId = (await chat.session()).conversation?.id ?? "";
    await story.startsAfresh(chat);
    expect((await chat.session()).tasks).toEqual([]);
    await story.isResumed(world, chat, "/exit", conversationId);
  });
});

describe("the real Claude Code with hooks", () => {
  let world: World;

  beforeAll(async () => {
    world = await startWorld({ agents: ["claude"] });
    expect((await world.cli(["hook", "--install"])).code).toBe(0);
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test("is followed without a pid file, and a Claude that it starts does not take its place", async () => {
    // A file in the folder's place leaves Claude nowhere to write, as if it were an earlier version.
    const sessions = path.join(world.scratch.home, ".claude", "sessions");
    await world.scratch.write(".claude/sessions", "");
    const chat = story.chatWith(world, await world.startAgent("claude", { name: "hooked" }), "hooked");
    await chat.hears(await chat.say());
    await story.startsAfresh(chat);
    const { conversation } = await chat.session();
    await expect
      .poll(async () => (await chat.session()).context)
      .toEqual({ usedTokens: 1240, limitTokens: 1_000_000 });

    const inner = `Inner ${await world.lab.play("[[say:The nested one speaks.]]")}`;
    await world.scratch.write("project/inner.txt", inner);
    const nested = await chat.say("[[shell:claude -p < inner.txt > nested.txt]]");
    await chat.card("Yes", "nested.txt");
    await expect.poll(async () => (await chat.session()).openRequests[0]?.source).toBe("hook");
    await chat.choose("Yes");
    await chat.hears(nested);
    expect(await readFile(path.join(world.scratch.project, "nested.txt"), "utf8")).toContain(
      "The nested one",
    );
    await chat.hears(await chat.say());
    expect(chat.topic.text()).not.toContain("The nested one");
    expect((await chat.session()).conversation?.id).toBe(conversation?.id);
    story.expectEachReplyOnce(world, chat);
    await chat.pane.closeWindow();
    await rm(sessions);
  });

  test("takes a prompt that was sent while it started", async () => {
    const { title } = await world.client.create({ directory: world.scratch.project, provider: "claude" });
    const topic = await world.group.waitForTopic(title);
    topic.say(`Early ${await world.lab.play("[[say:Heard from the start.]]")}`);
    await topic.waitFor("Heard from the start.");
  });

  test("takes prompts in both of vim's modes, and is interrupted there", async () => {
    await changeSettings(world, ".claude/settings.json", { editorMode: "vim" });
    // Claude shortens the name of this folder's transcripts.
    const cwd = path.join(world.scratch.project, "é-".repeat(60), "deep".repeat(25));
    await mkdir(cwd, { recursive: true });
    const chat = story.chatWith(world, await world.startAgent("claude", { name: "vim", cwd }), "vim");
    await chat.pane.waitFor("-- INSERT --");
    await story.isInterrupted(world, chat, "Interrupted.");
    await chat.pane.keys("Escape");
    await expect.poll(() => chat.pane.screen()).not.toContain("-- INSERT --");
    const prompt = await chat.say("", "dd is not a command");
    await chat.hears(prompt);
    expect((await world.lab.prompts()).at(-1)).toBe(prompt.text);
    const long = await chat.say("", "a line\n".repeat(100));
    await chat.hears(long);
    expect((await world.lab.prompts()).at(-1)).toBe(long.text);
    expect(await world.client.conversations({ provider: "claude", directory: cwd })).toHaveLength(1);
  });
});
