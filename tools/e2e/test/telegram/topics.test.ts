import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";

describe("in a configured group", () => {
  let world: World;
  beforeAll(async () => void (world = await startWorld({ settings: { CCGRAM_HIDE_STATUS: "true" } })));
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  const topicsNamed = (name: string) => world.group.topics().filter((topic) => topic.name.includes(name));
  const inThread = (threadId: number) =>
    world.telegram.calls().filter(({ parameters }) => Number(parameters.message_thread_id) === threadId);

  test("the title shows the state, and a rename goes both ways without a replay", async () => {
    const agent = await world.startAgent("stand-in", { name: "api" });
    const { topic, pane } = agent;
    expect(topic.name).toBe("🟡 Claude · api");
    await agent.says("Said once.");
    await agent.works();
    await world.tmux.run("rename-window", "-t", pane.windowId, "billing");
    await expect.poll(() => topic.name).toContain("Claude · billing");
    topic.rename("🟡 Claude · #{pane_id} 请求");
    await expect.poll(() => pane.format("#{window_name}")).toBe("#{pane_id} 请求");
    await expect.poll(() => topic.name).toBe("🟢 Claude · #{pane_id} 请求");
    expect(topic.text().match(/Said once/g)).toHaveLength(1);
  });

  test("a closed topic is unbound until it is reopened", async () => {
    const agent = await world.startAgent();
    const witness = await world.startAgent();
    agent.topic.close();
    const after = witness.topic.say("after the closing");
    await expect.poll(() => after.reaction).toBe("👍");
    await agent.says("While closed.");
    await witness.says("Not held up.");
    await witness.topic.waitFor("Not held up.");
    expect(agent.topic.text()).not.toContain("While closed.");
    agent.topic.reopen();
    await agent.topic.waitFor("While closed.");
  });

  test("a deleted topic is forgotten and its agent runs on, but one failed send proves nothing", async () => {
    const agent = await world.startAgent("stand-in", { name: "doomed" });
    const missing = {
      type: "error",
      code: 400,
      description: "Bad Request: message thread not found",
    } as const;
    world.telegram.fail("sendMessage", missing, {
      when: ({ text }) => String(text).includes("Still there."),
    });
    await agent.says("Still there.");
    await agent.topic.waitFor("Still there.");

    agent.topic.delete();
    await agent.says("Into the void.");
    await expect.poll(() => world.daemon.logs()).toContain("a topic was deleted");
    const calls = inThread(agent.topic.id).length;
    await agent.says("Still running.");
    await world.startAgent();
    expect(inThread(agent.topic.id)).toHaveLength(calls);
    expect(topicsNamed("doomed")).toEqual([]);
  });

  test("replies are kept while the bot is out of the group", async () => {
    const agent = await world.startAgent();
    world.group.setBot({ status: "kicked" });
    await agent.says("Kept for later.");
    await expect.poll(() => world.daemon.logs()).toContain("no longer in this chat");
    // A refusal from then that arrives only after the bot is back.
    const late = { type: "error", code: 403, description: "Forbidden: bot was kicked" } as const;
    world.telegram.fail("sendMessage", late, {
      when: ({ text }) => String(text).includes("Kept for later."),
    });
    world.group.setBot({ status: "administrator" });
    await agent.topic.waitFor("Kept for later.");
  });

  test("without the right to make topics it says so, and makes them once it may", async () => {
    world.group.setBot({ can_manage_topics: false });
    await world.standIns.launch({ name: "patient" });
    await world.group.general.waitFor("cannot create topics");
    world.group.setBot({ can_manage_topics: true });
    await world.group.waitForTopic("patient");
  });

  test("a topic whose creation was not confirmed gets no twin", async () => {
    world.telegram.fail("createForumTopic", { type: "unanswered" });
    const agent = await world.startAgent("stand-in", { name: "single" });
    await agent.says("Found it.");
    await agent.topic.waitFor("Found it.");
    expect(topicsNamed("single")).toHaveLength(1);

    world.telegram.fail("createForumTopic", { type: "reset" });
    await world.standIns.launch({ name: "unmade" });
    await world.group.general.tap("Create the topic", { on: await world.group.general.waitFor("unmade") });
    await world.group.waitForTopic("unmade");
    expect(topicsNamed("unmade")).toHaveLength(1);
  });

  test("an agent that starts during an outage gets its topic after it, unasked", async () => {
    const since = world.telegram.calls().length;
    world.telegram.goOffline();
    const agent = await world.standIns.launch({ name: "meanwhile" });
    await agent.says("Said meanwhile.");
    const tried = () =>
      world.telegram
        .calls()
        .map(({ method }) => method)
        .slice(since)
        .join();
    await expect.poll(tried).toMatch(/getMe|createForumTopic/);
    world.telegram.goOnline();
    await (await world.group.waitForTopic("meanwhile")).waitFor("Said meanwhile.");
  });

  test("polling outlasts a rival and a webhook, and ignores other groups", async () => {
    const agent = await world.startAgent();
    const elsewhere = world.telegram.createGroup();
    elsewhere.general.say("/start");
    world.telegram.updates.conflict();
    agent.topic.say("one");
    await expect.poll(() => agent.prompts()).toEqual(["one"]);
    world.telegram.setWebhook("https://example.com/hook");
    world.telegram.updates.conflict();
    agent.topic.say("two");
    await expect.poll(() => agent.prompts()).toEqual(["one", "two"]);
    expect(elsewhere.general.texts()).toEqual([]);
    expect(world.daemon.logs()).toContain("this group is ignored");
  });

  test("a refused token ends the daemon with the reason", async () => {
    world.telegram.goOffline({ type: "error", code: 401, description: "Unauthorized" });
    expect(await world.daemon.exited()).not.toBe(0);
    expect(world.daemon.logs()).toContain("Telegram refused the bot token");
  });
});

test("with no group set, sessions go to the chat that a user confirms, opening with their latest reply", async () => {
  await using world = await startWorld({ settings: { CCGRAM_GROUP_ID: undefined }, start: false });
  const agent = await world.standIns.launch({ name: "early" });
  await agent.says("An old reply.");
  await agent.pane.type("[[say:The latest reply.]]");
  await agent.pane.waitFor("● The latest reply.");
  await world.daemon.start();

  const chat = world.telegram.privateChat();
  world.group.general.say("hello");
  await world.group.general.waitForButton("Use this chat");
  chat.general.say("hello");
  await chat.general.tap("Use this chat");
  const topic = await chat.waitForTopic("early");
  await topic.waitFor("The latest reply.");
  expect(topic.text()).not.toContain("An old reply.");
  expect((await world.group.general.tap("Use this chat")).text).toContain("Another chat");
  expect(world.group.topics()).toEqual([]);
  topic.say("in private");
  await expect.poll(() => agent.prompts().at(-1)).toBe("in private");
});

test("a group that becomes a forum is followed to its new id", async () => {
  await using world = await startWorld({ start: false });
  const basic = world.telegram.createGroup({ kind: "group" });
  await world.daemon.start({ CCGRAM_GROUP_ID: "-1009999999999" });
  const agent = await world.standIns.launch({ name: "moved" });
  await expect.poll(() => world.daemon.logs()).toContain("the bot is not in the home chat");
  await world.daemon.stop();
  await world.daemon.start({ CCGRAM_GROUP_ID: undefined, CCGRAM_HOME_CHAT_ID: String(basic.id) });
  await basic.general.waitFor("Turn on Topics");
  const topic = await basic.migrate().waitForTopic("moved");
  await world.daemon.restart();
  topic.say("still heard");
  await expect.poll(() => agent.prompts()).toEqual(["still heard"]);
});

test("with marked discovery, an agent stays out of the chat until the user chooses it", async () => {
  await using world = await startWorld({ settings: { CCGRAM_TOPIC_DISCOVERY: "marked" } });
  const hidden = await world.standIns.launch({ name: "hidden" });
  await hidden.says("Not for the group.");
  const chosen = await world.standIns.launch({ name: "chosen" });
  await expect
    .poll(async () => (await world.client.sessions()).map((s) => s.provider))
    .toEqual(["claude", "claude"]);

  const topic = world.group.createTopic("mine");
  topic.say("hello");
  await topic.tap(/chosen/);
  await expect.poll(() => chosen.prompts()).toEqual(["hello"]);
  await topic.waitFor("Noted");
  expect(world.telegram.calls("createForumTopic")).toEqual([]);
  expect(JSON.stringify(world.telegram.calls())).not.toContain("Not for the group.");
});
