import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";

let world: World;
beforeAll(async () => void (world = await startWorld()));
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

const numbered = (count: number, word = "line") =>
  Array.from({ length: count }, (_, index) => `${word}-${index}.`);
const found = (text: string, word = "line") => text.match(new RegExp(`${word}-\\d+\\.`, "g")) ?? [];
const bash = (command: string) =>
  ({ type: "tool", name: "Bash", input: { command }, output: `out of ${command}` }) as const;

test("a turn is shown in order, and only its end makes a sound", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  await agent.play([
    { type: "think", text: "Let me **look** at the tests first." },
    { type: "say", text: "Looking **now**." },
    bash("npm test"),
    bash("npm test"),
  ]);
  const tools = await topic.waitFor("💻 bash npm test ×2");
  await topic.waitFor(/^⏳ Working/);
  await agent.says("All green.");

  expect(await topic.waitFor("All green.")).toMatchObject({ sound: true });
  await expect.poll(() => tools.deleted).toBe(true);
  await topic.waitFor(/^✓ Ready[^]*context/);
  await expect.poll(() => topic.text()).toMatch(/🧠 Let me look[^]*Looking now\.[^]*All green\.\n✓ Ready/);
  expect(topic.messages().filter(({ sound }) => sound)).toHaveLength(1);
  expect(topic.texts().filter((text) => /^(⏳ Working|✓ Ready)/.test(text))).toHaveLength(1);

  await agent.play([bash("ls"), { type: "finish" }]);
  expect(await topic.waitFor("✓ Done")).toMatchObject({ sound: true });
  await agent.play([{ type: "error", text: "529 Overloaded" }]);
  expect(await topic.waitFor("529 Overloaded")).toMatchObject({ sound: true });
});

test("the end of a turn is silent while someone types at the desk", async () => {
  await world.tmux.run(
    "new-session",
    "-d",
    "-s",
    "desk",
    `env -u TMUX tmux -S ${world.tmux.socket} attach -t ccgram`,
  );
  const agent = await world.startAgent();
  await world.tmux.run("select-window", "-t", `ccgram:${agent.pane.windowId}`);
  await expect.poll(() => world.tmux.run("capture-pane", "-p", "-t", "desk:")).toContain("stand-in");
  await world.tmux.run("send-keys", "-t", "desk:", "at the desk", "Enter");
  expect(await agent.topic.waitFor("Noted")).toMatchObject({ sound: false });
  await world.tmux.run("kill-session", "-t", "desk");
});

test("a burst of texts between tool calls shares a few messages", async () => {
  const agent = await world.startAgent();
  const texts = numbered(68);
  await agent.play([
    ...texts.flatMap((text) => [{ type: "say", text: `${text} **open` } as const, bash(text.toUpperCase())]),
    { type: "finish" },
  ]);
  await expect.poll(() => found(agent.topic.text())).toEqual(texts);
  const carriers = agent.topic.messages().filter(({ text }) => text.includes("line-"));
  expect(carriers.length).toBeLessThanOrEqual(2);
  expect(carriers.flatMap(({ entities }) => entities)).toEqual([]);
});

test("a long reply goes on after a crash from the part that was not acknowledged", async () => {
  const agent = await world.startAgent();
  const lines = numbered(1500);
  const stuck = world.telegram.fail(
    "sendMessage",
    { type: "hang" },
    { when: ({ text }) => String(text).includes("line-800.") },
  );
  await agent.says(lines.map((line) => `- \`${line}\` 😀`).join("\n"));
  await expect.poll(() => stuck.hits).toBe(1);
  await world.daemon.crash();
  await agent.says("Written while it was down.");
  await world.daemon.start();

  await agent.topic.waitFor("Written while it was down.");
  expect(found(agent.topic.text())).toEqual(lines);
  expect(world.telegram.losses).toEqual([]);
});

test("an outage, a 429 and a lost answer lose nothing and reorder nothing", async () => {
  const agent = await world.startAgent();
  const [first = "", ...rest] = numbered(6);
  const carrying = (part: string) => ({
    when: ({ text }: Record<string, unknown>) => String(text).includes(part),
  });
  await agent.says(first);
  await agent.topic.waitFor(first);

  world.telegram.goOffline({ type: "page", status: 502 });
  for (const line of rest) await agent.says(line);
  await expect
    .poll(
      () =>
        world.telegram
          .calls("sendMessage")
          .filter(({ fault, parameters }) => fault && String(parameters.text).includes("line-1.")).length,
    )
    .toBeGreaterThan(1);
  const throttle = world.telegram.fail(
    "sendMessage",
    { type: "throttle", retryAfterSeconds: 1 },
    carrying("line-1."),
  );
  world.telegram.goOnline();
  await expect.poll(() => found(agent.topic.text())).toEqual([first, ...rest]);
  expect(throttle.hits).toBe(1);

  world.telegram.fail("sendMessage", { type: "unanswered" }, carrying("twice-0."));
  await agent.says("twice-0.");
  await expect.poll(() => found(agent.topic.text(), "twice")).toEqual(["twice-0.", "twice-0."]);
  expect(world.daemon.logs()).not.toContain(world.telegram.token);
});

test("what Telegram refuses goes as plain text, as a file, or as a notice, and blocks nothing", async () => {
  const agent = await world.startAgent();
  const refusal = { type: "error", code: 400, description: "Bad Request: something new" } as const;
  const refuse = (part: string, times: number) =>
    world.telegram.fail("sendMessage", refusal, { times, when: ({ text }) => String(text).includes(part) });

  refuse("plain", 1);
  await agent.says("**plain**");
  expect((await agent.topic.waitFor("plain")).entities).toEqual([]);

  refuse("filed", 2);
  await agent.says("**filed**");
  expect(String((await agent.topic.waitFor(({ file }) => file)).file?.bytes)).toBe("filed");

  refuse("hopeless", 2);
  world.telegram.fail("sendDocument", refusal);
  await agent.says("**hopeless**");
  await agent.topic.waitFor("Telegram refused a reply");
  await agent.says("\u200b");
  await agent.says("&nbsp;");
  await agent.topic.waitFor("&nbsp;");
  await agent.says("Still here.");
  await agent.topic.waitFor("Still here.");
});

test("a conversation that was cleared is delivered to its end, and a restart repeats nothing", async () => {
  const agent = await world.startAgent();
  await agent.says("line-0.");
  await agent.topic.waitFor("line-0.");
  world.telegram.goOffline();
  await agent.says("line-1.");
  await agent.pane.type("/clear");
  await expect.poll(() => agent.log("conversation")).toHaveLength(2);
  await agent.says("line-2.");
  world.telegram.goOnline();
  await agent.topic.waitFor("line-2.");

  await world.daemon.restart();
  await world.group.general.waitFor(/stopped: .*SIGTERM/);
  await agent.says("line-3.");
  await agent.topic.waitFor("line-3.");
  expect(found(agent.topic.text())).toEqual(numbered(4));
  expect(agent.topic.text()).toMatch(/line-1\.[^]*New conversation[^]*line-2\./);
});

test("the verbose and batched modes keep tool calls", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  topic.say("/verbose");
  await topic.waitFor("A message for each call");
  await agent.play([bash("one"), bash("two"), { type: "say", text: "Between." }]);
  await topic.waitFor("Between.");
  expect(topic.text()).toMatch(/bash one\nout of one\n💻 bash two\nout of two\nBetween\./);

  topic.say("/verbose");
  await topic.waitFor(/batched/i);
  const input = { file_path: "/home/somebody/Workspace/shop/packages/checkout/src/cart/totals.ts" };
  await agent.play([
    { type: "tool", name: "Read", input, output: "" },
    { type: "say", text: "Read it." },
  ]);
  await topic.waitFor("read …/shop/packages/checkout/src/cart/totals.ts");
  await topic.waitFor("Read it.");
  const refusal = { type: "error", code: 400, description: "Bad Request: something new" } as const;
  const refused = world.telegram.fail("sendMessage", refusal, {
    times: Infinity,
    when: ({ text }) => String(text).includes("unwelcome"),
  });
  await agent.play([bash("unwelcome"), { type: "say", text: "Not held up." }]);
  await topic.waitFor("Not held up.");
  expect(refused.hits).toBeGreaterThan(0);

  await agent.runs("three");
  const batch = await topic.waitFor("bash three");
  await agent.runs("four");
  await agent.says("The end.");
  await topic.waitFor("The end.");
  await expect.poll(() => batch.text).toBe("💻 bash three\n💻 bash four");
  expect(batch.deleted).toBe(false);
});

test("a large backlog is skipped only by a confirmed Jump to live, which outlasts a crash", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  const failing = (part: string) =>
    world.telegram.fail(
      "sendMessage",
      { type: "reset" },
      { times: Infinity, when: ({ text }) => String(text).includes(part) },
    );
  const replies = failing("line-");
  await agent.play([...numbered(120).map((text) => ({ type: "say", text }) as const), { type: "finish" }]);
  await topic.waitFor("120 items waiting");

  await topic.tap("Jump to live");
  await topic.waitFor("Skip 120 items");
  const notice = failing("Skipped");
  await topic.tap("⏭ Skip");
  await expect.poll(() => notice.hits).toBeGreaterThan(0);
  await world.daemon.crash();
  replies.cancel();
  notice.cancel();
  await agent.says("Live again.");
  await world.daemon.start();

  await topic.waitFor("Live again.");
  expect(topic.text()).toMatch(/Skipped 120 items[^]*Live again\./);
  expect(found(topic.text())).toEqual([]);
  await expect.poll(() => topic.buttons()).not.toContain("⏭ Jump to live");
});
