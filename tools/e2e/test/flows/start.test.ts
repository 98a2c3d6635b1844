import { waitFor } from "@ccgram/agent-lab";
import { startHerdr, type HerdrStandIn } from "@ccgram/stand-ins";
import { startWorld, type World } from "@ccgram/world";
import { existsSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import {
  answerTo,
  ask,
  crashAndStart,
  git,
  heard,
  labels,
  makeFolder,
  makeRepository,
  startOf,
  startTyped,
  windows,
} from "./desk.js";

let world: World;
let shop: string;

beforeAll(async () => {
  world = await startWorld({ settings: { CCGRAM_HIDE_STATUS: "true" } });
  world.scratch.addProgram("git");
  shop = await makeRepository(world, "shop");
  await makeRepository(world, "code/web-app");
  await makeRepository(world, "code/web-site");
  for (const name of ["a", "b", "c", "d", "e"]) await makeFolder(world, name);
});
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

const countOf = async (name: string) => (await windows(world)).filter((each) => each.startsWith(name)).length;
const topicsNamed = (name: string) => world.group.topics().filter((topic) => topic.name.includes(name));

test("the picker holds the first message through a crash, and a double tap starts one agent", async () => {
  const topic = world.group.createTopic("Checkout");
  const picker = await ask(topic, "Fix the cart", "Which folder?");
  expect(picker.text).toContain("Your message is kept");
  await topic.tap("2/2 ▶");
  await topic.tap("🌿 shop");
  await topic.waitForButton("Select shop");
  await topic.tap("☆");
  await topic.waitForButton("★");
  await topic.tap("Select shop");
  await topic.waitForButton("New worktree: ccg/checkout");

  await crashAndStart(world, topic);
  await ask(topic, "and the totals too", /Which branch\?[^]*Your 2 messages are kept/);
  topic.say("cart-fix");
  await topic.tap("New worktree: cart-fix");
  expect(labels(await topic.waitFor("Which agent?"))).toEqual(["Claude", "Shell", "✖ Cancel"]);
  await topic.tap("Claude");
  const mode = { ...(await topic.waitFor("Which mode?")) };
  const taps = [topic.press(mode, "Standard"), topic.press(mode, "Standard"), topic.press(mode, "YOLO")];
  await Promise.all(taps.map(answerTo));

  const agent = await world.standIns.next();
  await heard(agent, "Fix the cart", "and the totals too");
  await topic.waitFor("Started Claude in ~/shop.worktrees/cart-fix on cart-fix");
  expect(startOf(agent).args).toEqual([]);
  expect(await windows(world)).toEqual(["Checkout"]);
  expect(world.group.topics()).toHaveLength(1);
  expect(topic.text()).not.toContain("Which");
});

test("same as last time comes first, and a crash inside the checkout leaves no twin and no orphan", async () => {
  const [entered, go] = [path.join(world.scratch.home, ".entered"), path.join(world.scratch.home, ".go")];
  const wait = `touch ${entered}; while [ ! -e ${go} ]; do sleep 0.05; done; cat`;
  await git(world, shop, "config", "filter.slow.smudge", wait);
  await world.scratch.write("shop/.git/info/attributes", "README.md filter=slow\n");

  const abandoned = world.group.createTopic("Abandoned");
  await ask(abandoned, "later", "What should run here?");
  await abandoned.tap("📁 New session");
  await abandoned.tap("~/shop");
  await abandoned.waitFor("Which branch?");

  const topic = world.group.createTopic("Search");
  const menu = await ask(topic, "Add search", "What should run here?");
  expect(labels(menu)[0]).toBe("▶ Same as last time: Claude 🌿 in shop");
  topic.press(menu, "Same as last time");
  await waitFor("git to be checking out", () => existsSync(entered));
  await world.daemon.crash();
  await world.scratch.write(go, "");
  await waitFor(
    "git to finish",
    async () => !(await git(world, shop, "worktree", "list", "--porcelain")).includes("locked"),
  );
  await world.daemon.start();

  await heard(await world.standIns.next(), "Add search");
  await topic.waitFor("on ccg/search");
  expect(await countOf("Search")).toBe(1);
  expect(topicsNamed("Search")).toHaveLength(1);
  expect((await git(world, shop, "worktree", "list")).split("\n")).toHaveLength(3);
});

test("one line starts an agent on a new branch, in the mode that it names", async () => {
  const topic = world.group.createTopic("new");
  const agent = await startTyped(world, topic, "Claude:yolo sho @fix/tests fix the flaky tests\nall of them");
  await heard(agent, "fix the flaky tests\nall of them");
  expect(startOf(agent).args).toEqual(["--dangerously-skip-permissions"]);
  await topic.waitFor("on fix/tests · 🎲 YOLO");
  await expect.poll(() => topic.name).toContain("🎲 Claude · shop · fix the flaky tests");
});

test("a typed line that comes again after a crash is not sent to the agent that it started", async () => {
  const topic = world.group.createTopic("new");
  const when = ({ text }: { text?: unknown }) => String(text).includes("Started");
  const fault = world.telegram.fail("sendMessage", { type: "hang" }, { times: 1, when });
  topic.say("cc ~/a");
  await waitFor("the launch to be reported", () => fault.hits);
  await world.daemon.crash();
  await world.daemon.start();

  await topic.waitFor("Started Claude in ~/a");
  topic.say("first words");
  await heard(await world.standIns.next(), "first words");
  expect((await windows(world)).filter((name) => /^a(-\d)?$/.test(name))).toEqual(["a"]);
});

test("a line with a mistake starts nothing and says why", async () => {
  const before = await windows(world);
  const topic = world.group.createTopic("new");
  await ask(topic, "claude:fast shop go", 'There is no mode "fast"');
  await ask(topic, "codex shop go", "Codex is not installed.");
  await ask(topic, "claude ~/nowhere go", "There is no folder ~/nowhere.");
  await ask(topic, "sh:yolo shop", "has no YOLO mode");
  await ask(topic, "claude shop @a..b go", '"a..b" is not a valid branch name');
  expect(await windows(world)).toEqual(before);

  await topic.tap("Another branch");
  await topic.tap("Stay on main");
  await heard(await world.standIns.next(), "go");
});

test("a second line replaces the first, whose instruction or command does not go in", async () => {
  const topic = world.group.createTopic("new");
  await ask(topic, "bash touch is slow", "It will run");
  await ask(topic, "claude shop @a..b only once", "not a valid branch name");
  await ask(topic, "claude shop only once", "Started");
  topic.say("next");
  await heard(await world.standIns.next(), "only once", "next");
  expect(topic.text()).not.toContain("Not sent");
});

test("an ambiguous project is asked about, and no match means the last one", async () => {
  const topic = world.group.createTopic("new");
  const card = await ask(topic, "claude web deploy it", "Several projects match");
  expect(labels(card).slice(0, 2)).toEqual(["~/code/web-app", "~/code/web-site"]);
  topic.edit(
    topic.history().find(({ text }) => text.startsWith("claude"))!,
    "claude web deploy it twice",
  );
  await topic.tap("web-site");
  await topic.tap("Stay on main");
  await heard(await world.standIns.next(), "deploy it twice");

  const next = world.group.createTopic("new");
  await heard(await startTyped(world, next, "claude explain this code"), "explain this code");
  await next.waitFor("Started Claude in ~/code/web-site");
});

test("a word that is only part of a project's name is asked about, and stays in the message if it was none", async () => {
  await makeRepository(world, "address-book");
  const topic = world.group.createTopic("new");
  const card = await ask(topic, "Claude add a login page", /Start Claude|Started/);
  expect(card.text).toContain("Start Claude in address-book?");
  await topic.tap("Something else");
  await topic.tap("Same as last time");
  await heard(await world.standIns.next(), "add a login page");
  await topic.waitFor("Started Claude in ~/code/web-site");

  const meant = world.group.createTopic("new");
  await ask(meant, "claude addr sort by name", "Start Claude in address-book?");
  await meant.tap("▶ Start");
  await heard(await world.standIns.next(), "sort by name");

  const several = world.group.createTopic("new");
  const line = several.say("claude we need tests");
  await several.tap("Another folder");
  await several.waitFor("Which folder?");
  several.edit(line, "claude we need more tests");
  several.say("~/code/web-site");
  await several.tap("Select web-site");
  await several.tap("Stay on main");
  await heard(await world.standIns.next(), "we need more tests");
});

test("an instruction that is edited out of its line no longer shows as on its way", async () => {
  const topic = world.group.createTopic("new");
  const line = topic.say("claude web never mind");
  await topic.waitFor("Several projects match");
  await expect.poll(() => line.reaction).toBe("👀");
  topic.edit(line, "claude web");
  await expect.poll(() => line.reaction).toBeFalsy();
});

test("a shell runs a typed command only in a folder that was named in full", async () => {
  const doubtful = world.group.createTopic("new");
  await ask(doubtful, "bash touch is slow today", "It will run touch is slow today");
  await doubtful.tap("Cancel");
  await doubtful.waitFor("1 message not sent.");
  const fields = { forward_origin: { type: "hidden_user", sender_user_name: "Somebody", date: 1 } };
  await ask(doubtful, "sh shop touch forwarded", "What should run here?", { fields });

  const topic = world.group.createTopic("new");
  await ask(topic, "sh shop echo $((6 * 7))", "42");
  await expect
    .poll(async () => (await ask(topic, "/last", /42|No command/)).text)
    .toBe("$ echo $((6 * 7))\n42");
  await ask(topic, "/history", "A shell has no history");
  expect(existsSync(path.join(world.scratch.home, "code/web-site/slow"))).toBe(false);
});

test("a command that was not confirmed runs in no other shell, until the user says so", async () => {
  const topic = world.group.createTopic("new");
  await ask(topic, "bash echo $((6 * 8))", "It will run");
  await topic.tap("Something else");
  await topic.tap("⏪ Resume");
  await topic.tap("⬅ Back");
  await topic.tap("Same as last time: Shell");
  await topic.waitFor("Not sent. This topic is a plain shell now");
  await topic.tap("Run it as a command");
  await topic.waitFor("48");
});

test("a line that has waited long asks before it starts anything", async () => {
  const topic = world.group.createTopic("new");
  await ask(topic, "claude ~/b tidy up", "Start Claude in b?", { ageSeconds: 3600 });
  await topic.tap("▶ Start");
  await heard(await world.standIns.next(), "tidy up");
});

test("Cancel and /start drop what was held, and close the picker's buttons", async () => {
  const topic = world.group.createTopic("Second thoughts");
  const menu = { ...(await ask(topic, "delete everything", "What should run here?")) };
  const held = topic.history().find(({ text }) => text === "delete everything")!;
  await expect.poll(() => held.reaction).toBe("👀");
  await topic.tap("Cancel");
  await expect.poll(() => held.reaction).toBeFalsy();
  expect((await answerTo(topic.press(menu, "Same as last time"))).text).toContain("This set-up is closed");
  await ask(topic, "delete it all", "What should run here?");
  await ask(topic, "/start", "1 message not sent.");
  expect(topic.text()).not.toContain("What should run here?");

  await topic.tap("➕ New session");
  await topic.tap("📁 New session");
  expect(labels(await topic.waitFor("Which folder?")).slice(0, 4)).toEqual(["~/shop", "★", "~/b", "☆"]);
  await ask(topic, "~/nowhere", "There is no folder ~/nowhere.");
  topic.say("~/c");
  await topic.tap("Select c");
  await topic.tap("Claude");
  await topic.tap("Standard");
  topic.say("hello");
  await heard(await world.standIns.next(), "hello");
});

test("an agent in another tmux session gets a topic only when asked, and only one", async () => {
  await world.tmux.openWindow({ name: "elsewhere", session: "other", command: "claude" });
  const agent = await world.standIns.next();
  await agent.says("Where I had got to.");
  await expect
    .poll(async () => (await ask(world.group.general, "/sessions", "ready")).text)
    .toContain("1 agent without a topic");
  expect(topicsNamed("elsewhere")).toEqual([]);

  const [topic, rival] = [world.group.createTopic("Mine"), world.group.createTopic("Rival")];
  await ask(topic, "carry on", "What should run here?");
  await ask(rival, "/bind", "What should run here?");
  await topic.tap("elsewhere");
  await topic.waitFor("Where I had got to.");
  await heard(agent, "carry on");
  await rival.tap("elsewhere");
  await rival.waitFor("That window is gone, or has a topic now.");
  await ask(topic, "/bind", "Use /unbind first.");
});

test("a private chat's topics work alike, and stay apart from the group's", async () => {
  const chat = world.telegram.privateChat();
  await ask(chat.general, "/start", "Each topic is one agent");
  await chat.general.tap("New session");
  const topic = await chat.waitForTopic("New session");
  await topic.waitFor("What should run here?");
  const agent = await startTyped(world, topic, "claude ~/d in private");
  await agent.says("For your eyes.");
  await topic.waitFor("For your eyes.");
  expect(world.group.describe()).not.toMatch(/For your eyes|in private/);
  expect((await ask(world.group.general, "/sessions", "ready")).text).not.toContain("in private");
  await ask(chat.general, "/sessions", "d · in private");

  const panel = await ask(topic, "/commands", "☰ Claude");
  await expect.poll(() => panel.pinned).toBe(true);
  await topic.tap("⏪ Resume", { on: await ask(topic, "/exit", "Claude has exited.") });
  topic.say("again");
  const resumed = await world.standIns.next();
  await heard(resumed, "again");

  await ask(topic, "/unbind", "The terminal keeps running.");
  const other = chat.createTopic("Elsewhere");
  await ask(other, "over here", "What should run here?");
  await crashAndStart(world, other);
  await other.tap("d · in private");
  await heard(resumed, "again", "over here");
  await other.waitFor("Noted (9");
  await ask(other, "/history", "👤 in private");
  await world.tmux.run("kill-pane", "-t", startOf(resumed).paneId!);
  await other.tap("🗑 Delete", { on: await other.waitFor("The terminal is gone.") });
  await other.tap("Delete topic");
  await expect.poll(() => other.deleted).toBe(true);
  expect(topic.deleted).toBe(false);
});

test("on Herdr the picker asks for a workspace", async () => {
  let herdr!: HerdrStandIn;
  await using other = await startWorld({
    async settings(scratch) {
      herdr = await startHerdr(scratch);
      await herdr.open({ label: "backend", cwd: scratch.project, command: "true" });
      return { CCGRAM_MULTIPLEXER: "herdr", HERDR_SOCKET_PATH: herdr.socketPath };
    },
  });
  const topic = other.group.createTopic("In Herdr");
  await ask(topic, "/start", "Each topic");
  await topic.tap("➕ New session");
  await topic.tap("Select");
  await topic.waitFor("Which workspace?");
  await topic.tap("backend");
  await topic.tap("Claude");
  await topic.tap("Standard");
  await topic.waitFor("Started");
  const methods = herdr.traffic.requests.map(({ method }) => method);
  expect(methods).toContain("tab.create");
  expect(other.group.topics()).toHaveLength(1);
});

test("two groups that share a thread number stay apart, within Telegram's limits and their owner's settings", async () => {
  await using other = await startWorld({
    telegram: { flood: {} },
    settings: {
      CCGRAM_GROUP_ID: undefined,
      CCGRAM_DEFAULT_MODE: "yolo",
      CCGRAM_NEW_TOPIC_WORKTREES: "true",
      CCGRAM_PROVIDERS_ENABLED: "claude",
    },
  });
  other.scratch.addProgram("git");
  await makeRepository(other, "shop");
  const [here, there] = [other.group.createTopic("here"), other.telegram.createGroup().createTopic("there")];
  expect(here.id).toBe(there.id);
  await ask(here, "for this group", "Which folder?");
  await ask(there, "sh shop", "Shell is not in CCGRAM_PROVIDERS_ENABLED.");
  await ask(there, "claude shop for that group", "on ccg/shop-for-that-group · 🎲 YOLO");
  const theirs = await other.standIns.next();

  await here.tap("Select");
  await here.tap("Claude");
  await here.tap("Standard");
  await heard(await other.standIns.next(), "for this group");
  await heard(theirs, "for that group");
  expect(other.telegram.refusals()).toEqual([]);
});

test("favourites of the original ccgram are offered", async () => {
  await using other = await startWorld({ start: false });
  const [starred, recent] = [await makeFolder(other, "starred"), await makeFolder(other, "recent")];
  const favourites = { [other.telegram.user.id]: { starred: [starred], mru: [recent, "/gone"] } };
  await other.scratch.write(".ccgram/state.json", { user_dir_favorites: favourites });
  await other.daemon.start();
  const picker = await ask(other.group.createTopic("new"), "hello", "Which folder?");
  expect(labels(picker).slice(0, 5)).toEqual(["~/starred", "★", "~/recent", "☆", "📁 project"]);
});
