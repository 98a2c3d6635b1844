import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";

let world: World;
const settings = { CCGRAM_STATUS_MODE: "user", CCGRAM_HIDE_THINKING: "true", CCGRAM_HIDE_TOOL_CALLS: "true" };
beforeAll(async () => void (world = await startWorld({ settings })));
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

const carrying = (part: string) => ({
  times: Infinity,
  when: ({ text }: Record<string, unknown>) => String(text).includes(part),
});

test("with thinking and tool calls hidden, the title and the bubble still tell what goes on", async () => {
  const agent = await world.startAgent("stand-in", { name: "quiet" });
  const { topic } = agent;
  expect(topic.name).toBe("🟢 Claude · quiet");
  const todos = [
    { content: "Read the code", status: "completed", activeForm: "Reading" },
    { content: "Fix the bug", status: "in_progress", activeForm: "Fixing" },
    { content: "Ship it", status: "pending", activeForm: "Shipping" },
  ];
  await agent.play([
    { type: "think", text: "A thought that nobody asked to see." },
    { type: "tool", name: "TodoWrite", input: { todos }, output: "Noted" },
    { type: "tool", name: "Bash", input: { command: "unseen" }, output: "" },
  ]);
  await topic.waitFor(/^⏳ Working[^]*Tasks: 1 of 3 done\n✔ Read the code\n◔ Fix the bug\n◻ Ship it/);
  await expect.poll(() => topic.name).toBe("🟡 Claude · quiet");

  await agent.asks("make");
  await topic.waitFor(/^✋ Waiting for you · Do you want to proceed\?\n/);
  await topic.tap("Yes");
  await topic.waitFor("Done.");
  expect(JSON.stringify(world.telegram.calls().map(({ parameters }) => parameters.text))).not.toMatch(
    /unseen|A thought/,
  );
});

test("a session in a group and in a private chat tells both, and only the first answer counts", async () => {
  const agent = await world.startAgent("stand-in", { name: "shared" });
  const own = world.telegram.privateChat().createTopic("mine");
  own.say("/bind");
  await own.tap("shared");
  await own.waitFor("Following");

  own.say("from my own chat");
  await agent.topic.waitFor("👤 from my own chat");
  for (const topic of [own, agent.topic]) await topic.waitFor("Noted");
  expect(own.text()).not.toContain("👤");

  await agent.asks("make");
  const cards = [await own.waitForButton("Yes"), await agent.topic.waitForButton("Yes")] as const;
  own.press({ ...cards[0] }, "Yes");
  agent.topic.press({ ...cards[1] }, "No");
  await expect.poll(() => cards.flatMap(({ keyboard }) => keyboard)).toEqual([]);
  const [decision, ...others] = agent.decisions();
  expect(others).toEqual([]);
  expect(cards.map(({ text }) => text.split("\n").at(-1))).toEqual(
    decision === "yes" ? ["✅ Yes", "Answered elsewhere"] : ["Answered elsewhere", "✅ No"],
  );

  world.group.setBot({ status: "restricted" });
  await agent.says("For both.");
  await own.waitFor("For both.");
  await expect.poll(() => world.daemon.logs()).toContain("not enough rights to send");
  await agent.asks("make again");
  await own.waitFor("make again");
  world.group.setBot({ status: "administrator" });
  await agent.topic.waitFor("make again");
  await agent.topic.waitFor("For both.");
  for (const topic of [own, agent.topic]) expect(topic.text().match(/For both/g)).toHaveLength(1);
});

test("a dialog that shows no choices is mirrored with keys, and no text goes into it", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  await agent.says("Something new.");
  await topic.waitFor("Something new.");
  // The agent says that it waits, and its screen shows nothing that is known.
  const pidFile = path.join(world.scratch.home, `.claude/sessions/${agent.pid}.json`);
  const idle = readFileSync(pidFile, "utf8");
  writeFileSync(pidFile, idle.replace('"idle"', '"waiting"'));
  const card = await topic.waitForButton("⏎ Enter");
  expect(card).toMatchObject({ sound: true, text: expect.stringContaining("Something new.") });
  topic.say("what is this?");
  await topic.waitFor("⏳ Waiting");
  expect(agent.input()).toBe("");
  await topic.tap("⏎ Enter");
  await expect.poll(() => agent.input()).toBe("\r");
  writeFileSync(pidFile, idle);
  await expect.poll(() => agent.prompts()).toEqual(["what is this?"]);
  await expect.poll(() => card.deleted).toBe(true);
});

test("a card says why it has closed, and a reply to it is kept once the agent has gone", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  await agent.asks("make");
  const first = await topic.waitForButton("Yes");
  topic.close();
  await expect.poll(() => first.text).toContain("no longer follows the session");
  topic.reopen();
  const second = await topic.waitForButton("Yes");

  process.kill(agent.pid, "SIGKILL");
  await topic.waitForButton("Fresh");
  topic.say("echo never-run", { replyTo: second });
  await topic.waitFor("Your message is kept");
  expect(await agent.pane.screen()).not.toContain("never-run");
});

test("a jump whose notice Telegram refuses goes ahead after its deadline", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  const replies = world.telegram.fail("sendMessage", { type: "reset" }, carrying("skipped-"));
  const refusal = { type: "error", code: 400, description: "Bad Request: something new" } as const;
  const notice = world.telegram.fail("sendMessage", refusal, carrying("Skipped"));
  await agent.play(Array.from({ length: 100 }, (_, index) => ({ type: "say", text: `skipped-${index}` })));
  await topic.tap("Jump to live");
  await topic.tap("⏭ Skip");
  await expect.poll(() => notice.hits).toBeGreaterThan(0);
  await agent.says("Live again.");
  await world.daemon.stop();
  replies.cancel();
  expect(topic.text()).not.toContain("Live again.");

  const later = "const { now } = Date; Date.now = () => now() + 601_000;";
  await world.daemon.start({ NODE_OPTIONS: `--require ${await world.scratch.write("later.cjs", later)}` });
  await topic.waitFor("Live again.");
  expect(topic.text()).not.toContain("skipped-");
});
