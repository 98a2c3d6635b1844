import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";

let world: World;
beforeAll(
  async () =>
    void (world = await startWorld({ agents: ["claude"], settings: { CCGRAM_HIDE_STATUS: "true" } })),
);
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

describe("a permission", () => {
  test("overtakes a backlog, shows its command, and takes one answer, also after a crash", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    const backlog = world.telegram.fail(
      "sendMessage",
      { type: "reset" },
      { times: Infinity, when: ({ text }) => String(text).includes("Earlier words") },
    );
    await agent.play([{ type: "say", text: "Earlier words." }]);
    await agent.asks("rm -r build && echo '<done>'");
    const card = await topic.waitForButton("Yes");
    expect(card).toMatchObject({
      sound: true,
      text: expect.stringContaining("rm -r build && echo '<done>'"),
    });
    expect(topic.text()).not.toContain("Earlier words.");
    backlog.cancel();
    expect((await topic.tap("Yes", { from: world.telegram.addUser("Stranger") })).text).toContain(
      "not allowed",
    );

    await world.daemon.crash();
    await world.daemon.start();
    const shown = { ...card };
    const taps = [topic.press(shown, "Yes"), topic.press(shown, "No")];
    await expect.poll(() => taps[1]?.answer).toBeDefined();
    await topic.waitFor("Done.");
    expect(agent.decisions()).toEqual(["yes"]);
    await expect.poll(() => card.text).toContain("✅ Yes");
    expect(card.keyboard).toEqual([]);
    expect(topic.messages().filter(({ text }) => text.includes("🔐"))).toEqual([card]);

    await agent.asks("rm -r src");
    await topic.waitFor(({ text, keyboard }) => text.includes("rm -r src") && keyboard.length > 0);
    expect((await topic.tap("Yes", { on: shown })).text).toContain("already answered");
    expect(agent.decisions()).toEqual(["yes"]);
  });

  test("closes when it is answered at the desk, and can be answered with the key pad", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    await agent.asks("make");
    const card = await topic.waitForButton("Yes");
    await agent.pane.keys("1");
    await expect.poll(() => card.keyboard).toEqual([]);
    expect(card.text).toMatch(/Answered/);

    await agent.asks("make install");
    await topic.tap("Keys");
    await topic.tap("↓");
    await topic.waitFor("❯ 2.");
    await topic.tap("Enter");
    await expect.poll(() => agent.decisions()).toEqual(["yes", "always"]);
  });

  test("is dismissed by newer text, which then goes in and approves nothing", async () => {
    const agent = await world.startAgent();
    await agent.asks("rm -r build");
    const card = await agent.topic.waitForButton("Yes");
    agent.topic.say("1");
    await expect.poll(() => agent.prompts()).toEqual(["1"]);
    expect(agent.decisions()).toEqual(["no"]);
    await expect.poll(() => card.text).toContain("Dismissed");
  });

  test("takes a tap and a text that overtook Telegram's acknowledgement of the card", async () => {
    const agent = await world.startAgent();
    let acknowledge = () => {};
    const until = new Promise<void>((resolve) => (acknowledge = resolve));
    world.telegram.fail(
      "sendMessage",
      { type: "late", until },
      { when: ({ text }) => String(text).includes("rm -r cache") },
    );
    await agent.asks("rm -r cache");
    await agent.topic.waitForButton("Yes");
    agent.topic.say("not that");
    expect((await agent.topic.tap("Keys")).text).toBeFalsy();
    acknowledge();
    await expect.poll(() => agent.prompts()).toEqual(["not that"]);
    expect(agent.decisions()).toEqual(["no"]);
  });

  test("holds older text, which can be edited or cancelled and does not block the tap", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    await world.daemon.stop();
    const [kept, cancelled] = [topic.say("first draft"), topic.say("never mind")];
    await agent.asks("make");
    await agent.pane.waitFor("Do you want to proceed?");
    await world.daemon.start();

    await topic.tap("Cancel", { on: await topic.waitFor(({ replyTo }) => replyTo === cancelled) });
    topic.edit(kept, "second draft");
    await expect.poll(() => kept.reaction).toBe("✍");
    expect(agent.input()).toBe("");
    await topic.tap("Yes");
    await expect.poll(() => agent.prompts()).toEqual(["second draft"]);
    expect(agent.decisions()).toEqual(["yes"]);
    await expect.poll(() => topic.text()).not.toContain("⏳ Waiting");
  });

  test("of a second pane is answered in that pane", async () => {
    const agent = await world.startAgent();
    await world.tmux.run("split-window", "-t", agent.pane.id, "-c", world.scratch.project, "stand-in");
    const sibling = await world.standIns.next();
    await sibling.asks("make docs");
    expect((await agent.topic.waitForButton("Yes")).text).toMatch(/\(pane 2 \w+\)[^]*make docs/);
    await agent.topic.tap("No");
    await expect.poll(() => sibling.decisions()).toEqual(["no"]);
    expect(agent.input()).toBe("");
  });
});

test("the real Claude Code's questions are answered in words, and by ticking several choices", async () => {
  const { topic, pane } = await world.startAgent("claude");
  topic.say("Ask me [[ask-many]]");
  const first = await topic.waitFor("❓ 1/2");
  topic.say("Ultraviolet");
  await expect.poll(() => first.text).toContain("✅ Ultraviolet");

  const second = await topic.waitFor("❓ 2/2");
  expect((await topic.tap("Submit", { on: second })).text).toContain("at least one");
  const [one = "", two = "", three = ""] = second.keyboard.map((row) => row[0]?.text.slice(2));
  for (const label of [one, two, three, two]) await topic.tap(label, { on: second });
  await expect
    .poll(() => topic.buttons())
    .toEqual(expect.arrayContaining([`☑ ${one}`, `☐ ${two}`, `☑ ${three}`]));
  await topic.tap("Submit", { on: second });
  await expect.poll(() => second.text).toContain(`✅ ${one}, ${three}`);
  await topic.waitFor("Done.");
  expect(await pane.screen()).toMatch(new RegExp(`Ultraviolet[^]*${one}, ${three}`));
});

test("the real Claude Code's edit shows its diff, a long one comes as a file, and a picker gets keys", async () => {
  const { topic, pane } = await world.startAgent("claude");
  topic.say("Change it [[read]] [[edit:hello=>goodbye]]");
  const edit = await topic.waitForButton("Yes");
  await expect.poll(() => edit.text).toMatch(/hello\.txt[^]*-hello[^]*\+goodbye/);
  expect(edit.entities).toContainEqual(expect.objectContaining({ type: "pre", language: "diff" }));
  await topic.tap("Yes", { on: edit });
  await topic.waitFor("Done.");

  const content = Array.from({ length: 1200 }, (_, index) => `row-${index}\n`).join("");
  const write = JSON.stringify({ file_path: `${world.scratch.project}/rows.txt`, content });
  topic.say(`Go ${await world.lab.play(`[[tool:Write ${write}]]`)}`);
  const long = await topic.waitFor("The whole text is sent separately.");
  expect(String((await topic.waitFor(({ file }) => file)).file?.bytes).match(/row-/g)).toHaveLength(1200);
  await topic.tap("No", { on: long });
  await expect.poll(() => long.text).toContain("✅ No");

  topic.say("/model");
  const picker = await topic.waitFor(
    ({ text, keyboard }) =>
      /model/i.test(text) && keyboard.flat().some((button) => /Keys|Esc/.test(button.text)),
  );
  if (!picker.keyboard.flat().some(({ text }) => text === "Esc")) await topic.tap("Keys", { on: picker });
  await topic.tap(/^Esc$/);
  await expect.poll(() => picker.deleted || picker.keyboard.length === 0).toBe(true);
  expect(await pane.screen()).not.toContain("Select model");
});
