import { existsSync } from "node:fs";
import path from "node:path";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";

let world: World;
beforeAll(async () => void (world = await startWorld({ settings: { CCGRAM_HIDE_STATUS: "true" } })));
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

test("a prompt is saved, typed and acknowledged, and only the terminal's own prompts are echoed", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  topic.say("from a stranger", { from: world.telegram.addUser("Stranger") });
  topic.say("from an anonymous admin", { from: "anonymous" });
  const sent = topic.say("from the phone");
  await expect.poll(() => sent.reactions).toEqual(["👀", "👍"]);
  const reply = await topic.waitFor("Noted");

  await agent.pane.type("from the desk");
  await topic.waitFor("👤 from the desk");
  topic.say("why?", { replyTo: reply, quote: "Noted" });
  await expect.poll(() => agent.prompts()).toEqual(["from the phone", "from the desk", "> Noted\n\nwhy?"]);
  expect(topic.text()).not.toContain("from the phone");

  topic.edit(sent, "from the tablet");
  await topic.tap("Send the correction");
  await expect.poll(() => agent.prompts().at(-1)).toBe("Correction to my earlier message:\nfrom the tablet");
});

test("words that only look like a command reach the agent as words", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  const forwarded = { forward_origin: { type: "hidden_user", sender_user_name: "Someone", date: 1 } };
  topic.say("/clear loses my work, why?", { fields: { entities: [{ type: "code", offset: 0, length: 6 }] } });
  topic.say("/unbind", { fields: forwarded });
  topic.say("!rm -r build", { fields: forwarded });
  topic.say("!!! stop");
  topic.say("/start@other_bot");
  topic.say("/v2@latest is missing");
  await expect
    .poll(() => agent.prompts())
    .toEqual([
      "`/clear` loses my work, why?",
      "\\/unbind",
      " !rm -r build",
      " !!! stop",
      "\\/v2@latest is missing",
    ]);
});

test("a split paste and a rich message each become one prompt, and an oversized one is handed back", async () => {
  const agent = await world.startAgent();
  const linesOf = (count: number) =>
    Array.from({ length: count }, (_, index) => `at frame ${index} of the trace`).join("\n");
  expect(agent.topic.paste(linesOf(400)).length).toBeGreaterThan(2);
  await expect.poll(() => agent.prompts()).toEqual([linesOf(400)]);

  const item = (text: unknown) => ({ label: "•", blocks: [{ type: "paragraph", text }] });
  agent.topic.pasteRich([
    { type: "list", items: [item("one"), item(["run ", { type: "code", text: "ls" }])] },
  ]);
  await expect.poll(() => agent.prompts()[1]).toBe("- one\n- run `ls`");

  agent.topic.paste(linesOf(3000));
  await agent.topic.waitFor(/Not sent.*65536 bytes/);
  expect(agent.prompts()).toHaveLength(2);
});

test("whenever the daemon is killed, a message is typed once or its sender is told", async () => {
  const agent = await world.startAgent();
  const messages = [];
  for (const delayMs of [5, 20, 60]) {
    messages.push(agent.topic.say(`prompt ${delayMs}a`), agent.topic.say(`prompt ${delayMs}b`));
    // Not a wait for anything: it only varies the moment of the crash.
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    await world.daemon.crash();
    await world.daemon.start();
  }
  const last = agent.topic.say("the last one");
  await expect.poll(() => last.reaction).toBe("👍");

  for (const message of messages) {
    const times = agent.prompts().filter((prompt) => prompt.includes(message.text)).length;
    expect(times).toBeLessThanOrEqual(1);
    if (times === 0)
      await agent.topic.waitFor(
        ({ replyTo, text }) => replyTo === message && text.includes("may not have reached"),
      );
  }
  expect(agent.prompts().filter((prompt) => !/^(prompt \d+[ab]|the last one)$/.test(prompt))).toEqual([]);
});

test.each([
  ["at the write of Enter", ""],
  ["at the look that follows Enter", "?later"],
])("a prompt in a busy agent's queue is not typed again after a kill %s", async (_, query) => {
  const agent = await world.startAgent();
  const { daemon } = world;
  await agent.says("Ready.");
  await agent.topic.waitFor("Ready.");
  // While the turn lasts, the transcript does not vouch for the prompt.
  await agent.works();
  await daemon.restart({
    NODE_OPTIONS: `--import=${new URL(`./die-after-enter.js${query}`, import.meta.url).href}`,
  });
  const queued = agent.topic.say("only once");
  await daemon.exited();
  await expect.poll(() => agent.prompts()).toEqual(["only once"]);
  await daemon.start({ NODE_OPTIONS: undefined });

  agent.topic.say("the next one");
  await expect.poll(() => agent.prompts()).toContain("the next one");
  expect(agent.prompts()).toEqual(["only once", "the next one"]);
  await agent.says("Finished.");
  await expect.poll(() => queued.reaction).toBe("👍");
  await expect.poll(() => agent.topic.text()).not.toContain("⚠️");
});

test("of the messages sent while the daemon was down, an old one and a shell command ask first", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  await world.daemon.stop();
  topic.say("old", { ageSeconds: 700 });
  topic.say("!rm -r build");
  topic.say("fresh");
  await world.daemon.start();

  await expect.poll(() => agent.prompts()).toEqual(["fresh"]);
  await topic.tap("Discard", { on: await topic.waitFor("This command was sent while") });
  const question = { ...(await topic.waitFor("more than 10 minutes ago")) };
  await topic.tap("Send", { on: question });
  expect((await topic.tap("Send", { on: question })).text).toContain("already");
  await expect.poll(() => agent.prompts()).toEqual(["fresh", "old"]);
  await expect.poll(() => topic.text()).not.toContain("❓");
});

test("a message that was meant for an earlier conversation asks first", async () => {
  const agent = await world.startAgent();
  agent.topic.say("hello");
  await agent.topic.waitFor("Noted");
  await expect
    .poll(async () => JSON.stringify(await world.client.sessions()))
    .toContain(agent.conversation().sessionId);
  await world.daemon.stop();
  agent.topic.say("go on");
  await agent.pane.type("/clear");
  await expect.poll(() => agent.log("conversation")).toHaveLength(2);
  await world.daemon.start();

  await agent.topic.waitFor("conversation has changed");
  expect(agent.prompts()).toEqual(["hello", "/clear"]);
});

test("text for an agent that has exited is kept, and never runs in its shell", async () => {
  const agent = await world.startAgent();
  agent.topic.say("/exit");
  await agent.topic.waitForButton("Fresh");
  const marker = path.join(world.scratch.project, "ran");
  const kept = agent.topic.say(`touch ${marker}`);
  await expect.poll(() => kept.reaction).toBe("👀");

  await agent.pane.type("claude");
  const next = await world.standIns.next();
  await agent.topic.tap("Send", { on: await agent.topic.waitFor("conversation has changed") });
  await expect.poll(() => next.prompts()).toEqual([kept.text]);
  expect(existsSync(marker)).toBe(false);
});

test("a prompt that the agent drops is handed back, and nothing else that leaves no record of its own is", async () => {
  const [dropping, busy] = [await world.startAgent(), await world.startAgent()];
  const warnings = ({ topic }: typeof busy) => topic.messages().filter(({ text }) => text.startsWith("⚠️"));
  await busy.works();
  const queued = busy.topic.say("when you are done");
  await expect.poll(() => busy.prompts()).toHaveLength(1);

  const reworded = dropping.topic.say("look at this file [[reword]]");
  dropping.topic.say("/cost");
  const [lost, late] = [
    dropping.topic.say("/tmp\nis full [[drop]]"),
    dropping.topic.say("ship today [[drop]]"),
  ];
  await expect
    .poll(() => warnings(dropping).map(({ replyTo }) => replyTo), { timeout: 60_000 })
    .toEqual([lost, late]);
  expect([reworded.reaction, lost.reaction]).toEqual(["👍", undefined]);
  expect([queued.reaction, warnings(busy)]).toEqual(["👀", []]);

  // A warning that turns out to be wrong is withdrawn.
  await dropping.pane.type(late.text);
  await expect.poll(() => warnings(dropping).map(({ replyTo }) => replyTo)).toEqual([lost]);
  await dropping.topic.tap("Send again");
  await busy.says("Done.");
  await expect.poll(() => [lost, late, queued].map(({ reaction }) => reaction)).toEqual(["👍", "👍", "👍"]);
  expect(dropping.prompts().filter((text) => text.endsWith(lost.text))).toHaveLength(2);
});

test("a command that is repeated until the screen no longer changes is still known to have gone in", async () => {
  const agent = await world.startAgent();
  const sent = Array.from({ length: 24 }, () => agent.topic.say("/cost"));
  await expect.poll(() => sent.map(({ reaction }) => reaction)).toEqual(sent.map(() => "👍"));
  expect(agent.prompts()).toHaveLength(sent.length);
});

test("text for a suspended agent waits for it, and no other is offered in its place", async () => {
  const agent = await world.startAgent();
  process.kill(agent.pid, "SIGSTOP");
  await agent.pane.waitFor("Stopped");
  agent.topic.say("are you there?");
  await agent.topic.waitFor("⏳ Waiting. The agent is suspended.");
  expect(agent.topic.buttons()).not.toContainEqual(expect.stringContaining("Fresh"));
  expect(await agent.pane.screen()).not.toContain("are you there?");
});
