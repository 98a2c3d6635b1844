import { utimesSync } from "node:fs";
import { waitFor } from "@ccgram/agent-lab";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { answerTo, ask, heard } from "../flows/desk.js";

const THROTTLE = { type: "throttle", retryAfterSeconds: 1 } as const;
const REFUSAL = { type: "error", code: 400, description: "Bad Request: something new" } as const;

let world: World;
beforeAll(async () => {
  world = await startWorld({ start: false });
  world.telegram.fail("setMyCommands", { type: "throttle", retryAfterSeconds: 3600 }, { times: Infinity });
  await world.daemon.start();
});
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

const inThread = (method: string, { id }: { id: number }) =>
  world.telegram.calls(method).filter(({ parameters }) => Number(parameters.message_thread_id) === id);

test("without its command menu and its typing indicator, the bot still passes messages on", async () => {
  const typing = world.telegram.fail("sendChatAction", REFUSAL);
  const agent = await world.startAgent();
  agent.topic.say("[[work]]");
  await waitFor("the indicator to fail", () => typing.hits);
  await agent.says("Finished.");
  await ask(agent.topic, "next", "Noted");
  await heard(agent, "[[work]]", "next");
  expect(world.telegram.calls("setMyCommands")).not.toEqual([]);
  expect(world.telegram.commands()).toEqual([]);
});

test("a pause changes no title, and neither a failed edit nor a restart makes a second bubble", async () => {
  const agent = await world.startAgent("stand-in", { name: "steady" });
  const { topic } = agent;
  const bubbles = () => topic.texts().filter((text) => /^(⏳ Working|✓ Ready)/.test(text));
  topic.say("[[work]]");
  const bubble = await topic.waitFor(/^⏳ Working/);
  await expect.poll(() => topic.name).toBe("🟢 Claude · steady");

  const renames = inThread("editForumTopic", topic).length;
  const when = ({ message_id }: { message_id?: unknown }) => Number(message_id) === bubble.id;
  const refusal = world.telegram.fail("editMessageText", REFUSAL, { when });
  world.telegram.fail("deleteMessage", REFUSAL, { when, times: Infinity });
  await agent.play([{ type: "finish" }]);
  await waitFor("the edit to fail", () => refusal.hits);
  expect(inThread("editForumTopic", topic)).toHaveLength(renames);
  await agent.says("Done.");
  await expect.poll(bubbles).toEqual([expect.stringContaining("✓ Ready")]);

  await world.daemon.stop();
  const earlier = world.telegram.calls("sendMessage").length;
  await world.daemon.start();
  // The witness's bubble is due later than any that the restart could cause.
  const witness = await world.startAgent();
  await ask(witness.topic, "hello", /^✓ Ready/);
  const sent = world.telegram.calls("sendMessage").slice(earlier);
  const threads = sent.flatMap(({ parameters }) =>
    /Ready/.test(String(parameters.text)) ? Number(parameters.message_thread_id) : [],
  );
  expect(new Set(threads)).toEqual(new Set([witness.topic.id]));
  expect(bubbles()).toHaveLength(1);
});

test("a turn that leaves the bubble as it was costs no edit", async () => {
  const [agent, witness] = [await world.startAgent(), await world.startAgent()];
  const bubble = await ask(agent.topic, "hello", /^✓ Ready/);
  await agent.play([{ type: "work", ms: 0 }, { type: "finish" }]);
  await ask(witness.topic, "hello", /^✓ Ready/);
  const edits = world.telegram.calls("editMessageText");
  expect(
    edits.filter(({ parameters, status }) => Number(parameters.message_id) === bubble.id && status !== 200),
  ).toEqual([]);
});

test("after a restart, renames outlast a 429, a touched transcript repeats nothing, and merged replies keep their own styles", async () => {
  const agents = [await world.startAgent(), await world.startAgent()] as const;
  const [agent] = agents;
  await agent.says("Said once.");
  await ask(agent.topic, "hello", "Noted");
  await world.daemon.stop();
  for (const [index, { pane }] of agents.entries())
    await world.tmux.run("rename-window", "-t", pane.windowId, `renamed-${index}`);
  await agent.play([
    { type: "say", text: "```\nleft open" },
    { type: "say", text: "**bold**" },
    { type: "finish" },
  ]);
  const throttle = world.telegram.fail("editForumTopic", THROTTLE);
  await world.daemon.start();

  for (const [index, { topic }] of agents.entries())
    await expect.poll(() => topic.name).toContain(`renamed-${index}`);
  expect(throttle.hits).toBe(1);
  expect(await agent.topic.waitFor("bold")).toMatchObject({
    text: "left open\n\nbold",
    entities: [
      { type: "pre", length: 9 },
      { type: "bold", length: 4 },
    ],
  });
  utimesSync(agent.conversation().transcript, 1, 1);
  await agent.says("The end.");
  await agent.topic.waitFor("The end.");
  expect(agent.topic.text().match(/Said once|left open/g)).toEqual(["Said once", "left open"]);
});

test("a probe that meets a 429 forgets no topic, and a tap is answered while its work waits", async () => {
  const { general } = world.group;
  const report = await ask(general, "/sync", "live terminal");
  const throttle = world.telegram.fail("editForumTopic", THROTTLE);
  await general.tap("Fix");
  await general.waitFor("Forgot 0 deleted topics");
  expect(throttle.hits).toBe(1);
  expect(world.telegram.calls(/^unpin/)).toEqual([]);

  let isDown = true;
  const when = ({ message_id }: { message_id?: unknown }) => isDown && Number(message_id) === report.id;
  world.telegram.fail("editMessageText", { type: "reset" }, { when, times: Infinity });
  await answerTo(general.press(report, "Refresh"));
  expect(report.text).toContain("Forgot");
  isDown = false;
  await expect.poll(() => report.text).not.toContain("Forgot");
});

test("an answer to a message that was deleted meanwhile comes without the link", async () => {
  const topic = world.group.createTopic("new");
  topic.say("/history").deleted = true;
  expect((await topic.waitFor("There is no session here.")).replyTo).toBeFalsy();
});

test("an outage is logged at its start and its end, and the log names no allowed user", async () => {
  const count = (words: string) => world.daemon.logs().split(words).length - 1;
  const failedPolls = () => world.telegram.calls("getUpdates").filter(({ fault }) => fault).length;
  const [starts, ends, polls] = [count("cannot be polled"), count("reached again"), failedPolls()];
  world.telegram.goOffline({ type: "page", status: 502 });
  await expect.poll(failedPolls).toBeGreaterThan(polls + 2);
  world.telegram.goOnline();
  await expect.poll(() => count("reached again")).toBe(ends + 1);
  expect(count("cannot be polled")).toBe(starts + 1);

  const chat = world.telegram.privateChat();
  await ask(chat.createTopic("mine"), "sh ~/project", "Started");
  chat.setBot({ status: "kicked" });
  await expect.poll(() => world.daemon.logs()).toContain("no longer in this chat");
  expect(world.daemon.logs()).not.toContain(`"chatId":${world.telegram.user.id}`);
});

test("an agent under a login shell of its own is the window's agent", async () => {
  await world.tmux.openWindow({ name: "wrapped", command: `bash -lc '${world.scratch.bin}/claude; true'` });
  const agent = await world.standIns.next();
  await ask(await world.group.waitForTopic("wrapped"), "hello", "Noted");
  await heard(agent, "hello");
});
