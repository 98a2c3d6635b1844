import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import * as story from "./story.js";

/** Pi asks nothing by itself. This is the kind of extension that people add so that it does. */
const GATE = `export default function (pi) {
  pi.on("tool_call", async ({ toolName, input }, { ui }) =>
    (await ui.confirm("Allow " + toolName + "?", input.command)) ? undefined : { block: true, reason: "Denied" });
  pi.registerCommand("colour", {
    description: "Pick a colour",
    handler: async (_, { ui }) => {
      const colour = await ui.select("Which colour?", ["Red", "Green", "Blue"]);
      pi.sendMessage({ customType: "colour", content: "You picked " + colour, display: true });
    },
  });
}`;

describe("the real Pi, from Telegram", () => {
  let world: World;
  let chat: story.Chat;

  beforeAll(async () => {
    world = await startWorld({ agents: ["pi"] });
    await world.scratch.write(".pi/agent/extensions/gate.js", GATE);
    const { title } = await world.client.create({ directory: world.scratch.project, provider: "pi" });
    const topic = await world.group.waitForTopic(title);
    const pane = (await world.tmux.panes()).at(-1)!;
    chat = story.chatWith(world, { pane, topic }, title);
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test("needs no set-up when ccgram starts it, and takes a follow-up while busy", async () => {
    await chat.hears(await chat.say("[[think]]"));
    await story.followsUpWhileBusy(world, chat);
    expect(await chat.session()).toMatchObject({
      model: "scripted-large",
      context: { usedTokens: expect.any(Number), limitTokens: 128_000 },
    });
  });

  test("gives /followup to the model only after the turn, which a prompt would steer", async () => {
    const waits = "until [ -e go.txt ]; do sleep 0.05; done";
    await world.scratch.write("project/wait.sh", waits);
    const first = await chat.say("[[shell:sh wait.sh]]");
    await chat.choose("Yes", "sh wait.sh");
    await chat.topic.waitFor("✅ Yes");
    const later = await chat.prompt();
    chat.topic.say(`/followup ${later.text}`);
    await chat.pane.waitFor("Follow-up:");
    await world.scratch.write("project/go.txt", "");
    await chat.hears(later);
    expect(chat.topic.text()).toContain(first.reply);
    expect((await world.lab.prompts()).slice(-2)).toEqual([first.text, later.text]);
  });

  test("takes words as words, past a draft that stays", async () => {
    await chat.pane.paste("half a thought");
    await story.sendsWordsAsWords(world, chat);
    await chat.pane.waitFor(/^half a thought/m);
    await chat.pane.keys("C-c");
  });

  test("runs a command once its extension's dialog is approved, and not when denied", async () => {
    const prompt = await chat.say("[[shell:touch made.txt]] [[shell:touch denied.txt]]");
    await chat.choose("Yes", "touch made.txt");
    await chat.choose("No", "touch denied.txt");
    await chat.hears(prompt);
    expect(["made.txt", "denied.txt"].map(chat.exists)).toEqual([true, false]);
  });

  test("is never approved by chat text", () => story.neverApprovesByChat(world, chat, "No"));

  test("is interrupted", () => story.isInterrupted(world, chat, "Interrupted."));

  test("runs commands, asks a question, and reports a command that it does not know", async () => {
    chat.topic.say("!echo from the $((1 + 1))nd shell");
    await chat.topic.waitFor("from the 2nd shell");
    chat.topic.say("/colour");
    await chat.choose("Blue", "Which colour?");
    await chat.topic.waitFor("You picked Blue");
    chat.topic.say("/nonsense");
    await chat.topic.waitFor("Unknown command: /nonsense");
    chat.topic.say("/model");
    await chat.choose("Esc", "scripted-small");
    await story.compacts(chat);
  });

  test("goes on in the same topic after /clear, and after a resume", async () => {
    const conversationId = (await chat.session()).conversation?.id ?? "";
    await story.startsAfresh(chat);
    await story.isResumed(world, chat, "/quit", conversationId);
  });

  test("is typed to when the user starts it without the extension, until that is installed", async () => {
    const plain = story.chatWith(world, await world.startAgent("pi", { name: "plain" }), "plain");
    await plain.hears(await plain.say());
    await story.sendsWordsAsWords(world, plain);
    await story.keepsTheDraft(world, plain);
    await story.neverApprovesByChat(world, plain, "No");
    await story.startsAfresh(plain);
    expect((await plain.session()).context?.limitTokens).toBeNull();

    expect((await world.cli(["hook", "--install", "--provider", "pi"])).code).toBe(0);
    plain.topic.say("/reload");
    await expect.poll(async () => (await plain.session()).context?.limitTokens).toBe(128_000);
    await plain.hears(await plain.say());
    story.expectEachReplyOnce(world, plain);
    expect(chat.topic.text()).not.toContain("in plain");
  });
});
