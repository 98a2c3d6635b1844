import { waitFor } from "@ccgram/agent-lab";
import type { Topic } from "@ccgram/telegram-emulator";
import { startWorld, type World } from "@ccgram/world";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import {
  aMinuteLater,
  answerTo,
  ask,
  crashAndStart,
  EXITED,
  GONE,
  heard,
  labels,
  makeFolder,
  startOf,
  startTyped,
} from "./desk.js";

const banners = (topic: Topic) =>
  topic.texts().filter((text) => text.includes(GONE) || text.includes(EXITED));

describe("by default", () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ settings: { CCGRAM_HIDE_STATUS: "true" } });
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test("after an exit, chat text is kept out of the shell and Resume delivers it", async () => {
    const topic = world.group.createTopic("new");
    const first = await startTyped(world, topic, "claude:yolo ~/project begin");
    await first.says("Halfway there.");
    topic.say("/exit");
    expect(labels(await topic.waitFor(EXITED))).toEqual([
      "⏪ Resume",
      "▶ Continue",
      "🆕 Fresh",
      "🗑 Delete",
      "⌨ Use the shell",
    ]);
    await ask(topic, "touch ran-in-shell", "Your message is kept");

    await crashAndStart(world, topic);
    const banner = { ...(await topic.waitFor(EXITED)) };
    const [, late] = await Promise.all(
      [topic.press(banner, "Resume"), topic.press(banner, "Fresh")].map(answerTo),
    );
    expect(late?.text).toContain("running again");
    const second = await world.standIns.next();
    await heard(second, "touch ran-in-shell");
    await topic.waitFor("Noted (18");
    expect(second.conversation().sessionId).toBe(first.conversation().sessionId);
    expect(startOf(second)).toMatchObject({
      paneId: startOf(first).paneId,
      args: expect.arrayContaining(["--dangerously-skip-permissions"]),
    });
    expect(existsSync(path.join(world.scratch.project, "ran-in-shell"))).toBe(false);
    expect(topic.text().match(/Halfway there/g)).toHaveLength(1);
    await expect.poll(() => banners(topic)).toEqual([]);
    await ask(topic, "/restore", "This session has not ended.");
  });

  test("a window that dies while the daemon is down gives its last output, then one banner", async () => {
    const first = await world.startAgent("stand-in", { name: "dies", cwd: await makeFolder(world, "dies") });
    const { topic } = first;
    await ask(topic, "hello", "Noted");
    await world.daemon.crash();
    await first.says("My last words.");
    await first.pane.closeWindow();
    await world.daemon.start();
    await topic.waitFor(GONE);
    expect(topic.text()).toMatch(/My last words\.\n.*The terminal is gone/);

    await world.daemon.restart();
    await ask(topic, "/last", "My last words.");
    expect(banners(topic)).toHaveLength(1);
    await ask(topic, "/restore", GONE);
    expect(banners(topic)).toHaveLength(1);
    await topic.tap("Continue");
    const second = await world.standIns.next();
    expect(startOf(second).args).toEqual(["--continue"]);
    await second.says("Back again.");
    await topic.waitFor("Back again.");
    expect(world.group.topics().filter(({ name }) => name.includes("dies"))).toHaveLength(1);
  });

  test("an exit and then a closed window share one banner, and a missing folder opens the browser", async () => {
    const folder = await makeFolder(world, "doomed");
    const { topic, pane } = await world.startAgent("stand-in", { name: "moved", cwd: folder });
    await ask(topic, "/exit", EXITED);
    await pane.closeWindow();
    expect((await topic.waitFor(GONE)).text).not.toContain("this conversation");
    expect(banners(topic)).toHaveLength(1);

    await rm(folder, { recursive: true });
    await ask(topic, "start over", "Your message is kept");
    await topic.tap("Fresh");
    await topic.waitFor(/is gone\.\nWhich folder\?/);
    await crashAndStart(world, topic);
    await topic.tap("📁 project");
    await topic.tap("Select project");
    await heard(await world.standIns.next(), "start over");
    await topic.waitFor("Started Claude in ~/project");
  });

  test("the shell that is left runs commands only once asked, and never the message that was kept", async () => {
    const { topic } = await world.startAgent();
    await ask(topic, "/exit", EXITED);
    await ask(topic, "touch kept-message", "Your message is kept");
    await topic.tap("Use the shell");
    await topic.waitFor("1 message not sent.");
    await ask(topic, "/agent", "Shell in ~/project");
    expect(existsSync(path.join(world.scratch.project, "kept-message"))).toBe(false);
  });

  test("/resume offers conversations that no agent holds, in any topic", async () => {
    const old = await world.startAgent("stand-in", { name: "old", cwd: await makeFolder(world, "old") });
    await ask(old.topic, "Rename the billing module", "Noted");
    const busy = await world.startAgent();
    await ask(busy.topic, "Still being discussed", "Noted");
    await old.pane.closeWindow();
    await old.topic.waitFor(GONE);

    const topic = world.group.createTopic("Billing");
    const list = await ask(topic, "/resume", "Resume which conversation?");
    expect(list.text).toContain(`~/old\n1. Rename the billing module · Claude, `);
    expect(list.text).toContain(old.conversation().sessionId.slice(-4));
    expect(list.text).toMatch(/ ago, \d+ K?B, /);
    expect(list.text).not.toContain("Still being discussed");
    await crashAndStart(world, topic);
    await topic.tap("Rename the billing module");
    const resumed = await world.standIns.next();
    await ask(topic, "go on", "Noted (5");
    expect(resumed.conversation().sessionId).toBe(old.conversation().sessionId);
    await old.topic.tap("Resume");
    await old.topic.tap("⬅ Back", { on: await old.topic.waitFor("That conversation is open in") });
    await old.topic.waitForButton("Fresh");
  });

  test("neither Continue nor two taps at once put a second agent on one conversation", async () => {
    const cwd = await makeFolder(world, "shared");
    const [gone, newer] = [
      await world.startAgent("stand-in", { cwd }),
      await world.startAgent("stand-in", { cwd }),
    ];
    await ask(gone.topic, "The older one", "Noted");
    const panel = await ask(gone.topic, "/commands", "☰ Claude");
    await ask(gone.topic, "/exit", EXITED);
    await expect.poll(() => panel.text).toBe("☰ Claude in ~/shared has ended");
    await ask(newer.topic, "The newer one", "Noted");
    await gone.topic.tap("Continue");
    await gone.topic.waitFor("That conversation is open in");

    const topics = [world.group.createTopic("one"), world.group.createTopic("two")];
    const lists = await Promise.all(topics.map((topic) => ask(topic, "/resume", "The older one")));
    const taps = topics.map((topic, index) => topic.press(lists[index]!, "The older one"));
    const outcomes = () =>
      topics.map(
        (topic, index) =>
          /Resumed Claude|That conversation is open/.exec(
            `${taps[index]?.answer?.text} ${topic.text()}`,
          )?.[0],
      );
    await expect
      .poll(outcomes)
      .toEqual(expect.arrayContaining(["Resumed Claude", "That conversation is open"]));
    await world.standIns.next();
  });

  test("Delete asks first, and a deletion that Telegram refuses is kept through a restart", async () => {
    const { topic, pane } = await world.startAgent("stand-in", { name: "retired" });
    await ask(topic, "/exit", EXITED);
    await topic.tap("🗑 Delete");
    await topic.tap("Keep it");
    await topic.waitFor(EXITED);

    world.group.setBot({ can_delete_messages: false });
    await topic.tap("🗑 Delete");
    await topic.tap("Delete topic");
    await topic.waitFor("I cannot delete this topic.");
    await expect.poll(() => topic.closed).toBe(true);
    await world.daemon.crash();
    world.group.setBot({ can_delete_messages: true });
    await world.daemon.start();
    await expect.poll(() => topic.deleted).toBe(true);
    expect(await pane.format("#{window_name}")).toBe("retired");
  });

  test("a deletion that waits is dropped when the topic gets another session, and one that finds no topic is done", async () => {
    const { topic } = await world.startAgent();
    let isDown = true;
    const fault = world.telegram.fail(
      "deleteForumTopic",
      { type: "reset" },
      { times: Infinity, when: () => isDown },
    );
    await ask(topic, "/exit", EXITED);
    await topic.tap("🗑 Delete");
    await topic.tap("Delete topic");
    await waitFor("the deletion to be tried", () => fault.hits);
    await ask(topic, "/unbind", "Unbound.");
    isDown = false;
    await startTyped(world, topic, "claude ~/project taken again");
    await world.daemon.restart();
    await ask(topic, "/exit", EXITED);
    expect(topic.deleted).toBe(false);

    await topic.tap("🗑 Delete", { on: await ask(topic, "/restore", EXITED) });
    const gone = { type: "error", code: 400, description: "Bad Request: TOPIC_ID_INVALID" } as const;
    world.telegram.fail("deleteForumTopic", gone);
    await topic.tap("Delete topic");
    await expect
      .poll(async () => (await ask(world.group.general, "/sessions", "Claude")).text)
      .not.toContain("taken again");
    expect(topic.text()).not.toContain("I cannot delete");
  });

  test("a deletion that waits is dropped when the session comes back", async () => {
    const { topic, pane } = await world.startAgent();
    await ask(topic, "/exit", EXITED);
    await topic.tap("🗑 Delete");
    const fault = world.telegram.fail("deleteForumTopic", { type: "hang" }, { times: 1 });
    await topic.tap("Delete topic");
    await waitFor("the deletion to be tried", () => fault.hits);
    await world.daemon.crash();
    await pane.type("claude");
    const back = await world.standIns.next();
    await world.daemon.start();
    await ask(topic, "still here?", "Noted");
    await heard(back, "still here?");
    expect(topic.deleted).toBe(false);
    await expect.poll(() => banners(topic)).toEqual([]);
  });
});

test("after a reboot, a window with the same id and name never reaches the old topic", async () => {
  await using world = await startWorld({ settings: { CCGRAM_HIDE_STATUS: "true" } });
  const first = await world.startAgent("stand-in", { name: "api" });
  await ask(first.topic, "remember this", "Noted");
  const serverPid = await world.tmux.serverPid();
  await world.daemon.crash();
  await world.tmux.run("kill-server");
  await waitFor(
    "the tmux server to end",
    async () => (await world.scratch.run("sh", ["-c", `kill -0 ${serverPid}`])).code !== 0,
  );

  for (let id = 0; id < Number(first.pane.windowId.slice(1)); id++)
    await world.tmux.openWindow({ name: "_filler" });
  const stranger = await world.standIns.launch({ name: "api" });
  expect(stranger.pane.windowId).toBe(first.pane.windowId);
  first.topic.say("for the old agent");
  await world.daemon.start();

  await first.topic.waitFor(/The terminal is gone[^]*Your message is kept/);
  const fresh = await waitFor("a second topic", () =>
    world.group.topics().find(({ id }) => id !== first.topic.id),
  );
  await stranger.says("Someone else's secret.");
  await fresh.waitFor("Someone else's secret.");
  await first.topic.tap("Resume");
  const resumed = await world.standIns.next();
  await heard(resumed, "for the old agent");
  expect(resumed.conversation().sessionId).toBe(first.conversation().sessionId);
  expect(stranger.input()).toBe("");
  expect(first.topic.text()).not.toContain("secret");
  await expect.poll(() => banners(first.topic)).toEqual([]);
});

test("an agent that never starts is reported with its screen, and the message waits for the next try", async () => {
  await using world = await startWorld({ settings: { CCGRAM_CLAUDE_COMMAND: "MARK=~/repaired flaky" } });
  await world.scratch.addScript("flaky", 'test -e "$MARK" && exec claude; echo "Not logged in"');
  const topic = world.group.createTopic("new");
  await ask(topic, "claude ~/project do not lose me", "Started Claude");
  await expect.poll(() => world.tmux.describe()).toContain("Not logged in");
  await aMinuteLater(world);
  await topic.waitFor(/Claude did not start[^]*Not logged in/);
  await topic.waitFor(/Claude has exited[^]*Your message is kept/);

  await world.scratch.write("repaired", "");
  await topic.tap("Fresh");
  await heard(await world.standIns.next(), "do not lose me");
});

test("a launcher that hands over to its agent by way of another program has not exited", async () => {
  await using world = await startWorld({ api: true });
  // As a version manager does: a shim with the agent's name becomes a wrapper, and that the agent.
  const wrapper = await world.scratch.write("wrapper", "echo in the wrapper; read go; exec claude");
  const shim = await world.scratch.write("shim", `read go; exec sh ${wrapper}`);
  const command = `bash -c 'exec -a claude sh ${shim}'`;
  const pane = await world.tmux.openWindow({ name: "shimmed", command });
  const topic = await world.group.waitForTopic("shimmed");
  await pane.keys("Enter");
  await pane.waitFor("in the wrapper");
  expect(await world.client.sessions({ refresh: true })).toMatchObject([
    { provider: "claude", formerAgent: null, status: { state: "unknown" } },
  ]);

  const early = topic.say("for the agent");
  await expect.poll(() => early.reaction).toBe("👀");
  await pane.keys("Enter");
  await heard(await world.standIns.next(), "for the agent");
  expect(banners(topic)).toEqual([]);
});

test("a topic stays with its agent when the pane joins another agent's window, and when it leaves", async () => {
  await using world = await startWorld();
  const [a, b] = [
    await world.startAgent("stand-in", { name: "a" }),
    await world.startAgent("stand-in", { name: "b" }),
  ];
  await world.tmux.run("resize-window", "-t", b.pane.id, "-x", "240", "-y", "48");
  await world.tmux.run("join-pane", "-h", "-s", a.pane.id, "-t", b.pane.id);
  await a.says("Joined.");
  await ask(a.topic, "for a", "Noted");
  await ask(b.topic, "for b", "Noted");

  await world.daemon.stop();
  expect((await world.cli(["status"])).stdout).not.toContain("dead");
  await world.tmux.run("break-pane", "-s", a.pane.id, "-t", "ccgram:");
  await a.says("Left.");
  await world.daemon.start();
  await ask(a.topic, "a again", "Noted (7");
  expect([a.prompts(), b.prompts()]).toEqual([["for a", "a again"], ["for b"]]);
  expect(a.topic.text().match(/Joined\.|Left\./g)).toEqual(["Joined.", "Left."]);
  expect([...banners(a.topic), ...banners(b.topic)]).toEqual([]);
  expect(world.group.topics()).toHaveLength(2);
});
