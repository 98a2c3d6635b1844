import { withDescendants } from "@ccgram/agent-lab";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { ask, labels } from "../flows/desk.js";
import { bindShell, fileFor, sizeOf } from "./kit.js";

describe("with budget to spare", () => {
  let world: World;
  beforeAll(async () => void (world = await startWorld({ settings: { CCGRAM_LIVE_VIEW_INTERVAL: "1" } })));
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  test("a screenshot's keys reach the pane, but never a dialog that the picture did not show", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    const picture = await fileFor(topic, "/screenshot");
    expect(picture.file?.kind).toBe("photo");
    expect(sizeOf(picture)[0]).toBeGreaterThanOrEqual(100 * 12);
    await topic.tap("←", { on: picture });
    await expect.poll(() => agent.input()).toBe("\x1b[D");

    const stale = { ...picture };
    await agent.asks("rm -r build");
    await topic.waitForButton("Yes");
    expect((await topic.tap("⏎ Enter", { on: stale })).text).toContain("nothing was pressed");
    expect(agent.decisions()).toEqual([]);
    await expect.poll(() => picture.keyboard).not.toEqual(stale.keyboard);
    await topic.tap("⏎ Enter", { on: picture });
    await expect.poll(() => agent.decisions()).toEqual(["yes"]);
  });

  test("a picture shows the cursor, unless the program hides it", async () => {
    const { pane, topic } = await bindShell(world, "cursor");
    const pictureWith = async (mode: string, cursor: string) => {
      await pane.type(`clear; printf '\\033[?25${mode}'`);
      await expect.poll(() => pane.format("#{cursor_flag} #{cursor_x} #{cursor_y}")).toBe(cursor);
      return (await fileFor(topic, "/screenshot")).file!.bytes;
    };
    const hidden = await pictureWith("l", "0 2 0");
    expect((await pictureWith("h", "1 2 0")).equals(hidden)).toBe(false);
    await pane.closeWindow();
  });

  test("a live view sends only changed frames, outlasts a restart, and stops by tap or by time", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    const live = await fileFor(topic, "/live");
    const changes = async (change: () => Promise<unknown>) => {
      const before = live.file!.bytes;
      await change();
      await expect.poll(() => live.file!.bytes.equals(before)).toBe(false);
    };
    await changes(() => agent.pane.paste("one"));
    await world.daemon.restart();
    await changes(() => agent.pane.paste(" two"));

    // Two frames of another view show that this one was looked at, unchanged, in between.
    const frames = () =>
      world.telegram
        .calls("editMessageMedia")
        .filter(({ parameters }) => Number(parameters.message_id) === live.id);
    const other = await world.startAgent();
    const clock = await fileFor(other.topic, "/live");
    const sent = frames().length;
    expect(sent).toBeGreaterThanOrEqual(2);
    for (const text of ["a", "b"]) {
      const before = clock.file!.bytes;
      await other.pane.paste(text);
      await expect.poll(() => clock.file!.bytes.equals(before)).toBe(false);
    }
    expect(frames()).toHaveLength(sent);
    await other.pane.closeWindow();
    await expect.poll(() => clock.keyboard).toEqual([]);

    await topic.tap("Stop", { on: live });
    await expect.poll(() => labels(live)).toContain("📺 Live");
    await world.daemon.stop();
    await world.daemon.start({ CCGRAM_LIVE_VIEW_TIMEOUT: "1" });
    await topic.tap("📺 Live", { on: live });
    await expect
      .poll(() => [live.earlierTexts.filter((text) => text === "").length, live.text])
      .toEqual([1, ""]);
    expect(labels(live)).toContain("📺 Live");
  });

  test("the panel, /sessions and the bubble offer a screenshot, and its painter ends with the daemon", async () => {
    const { topic } = await world.startAgent("stand-in", { name: "offered" });
    await ask(topic, "hello", "Noted");
    const bubble = await topic.waitForButton("📥 Get file");
    expect(labels(bubble)).not.toContain("🔍 Diff");
    await topic.tap("📸 Screenshot", { on: bubble });
    world.group.general.say("/sessions");
    await world.group.general.tap("offered");
    await world.group.general.tap("📸 Screenshot");
    topic.say("/commands");
    await topic.tap("📸 Screenshot", { on: await topic.waitFor(({ pinned }) => pinned) });
    await expect.poll(() => topic.messages().filter(({ file }) => file)).toHaveLength(3);

    const family = await withDescendants([world.daemon.pid]);
    expect(family.length).toBeGreaterThan(1);
    await world.daemon.restart();
    for (const pid of family) await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("the toolbar has the agent's keys, follows toolbar.toml, and types no text into a shell left behind", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    const plain = await ask(topic, "/toolbar", "toolbar");
    expect(plain.keyboard.map((row) => row.length)).toEqual([3, 3, 3, 3]);
    await topic.tap("Think", { on: plain });
    await topic.tap("🔀", { on: plain });
    await expect.poll(() => agent.input()).toBe("\x1bt\x1b[Z");
    await topic.tap("Close", { on: plain });
    await expect.poll(() => plain.deleted).toBe(true);

    const file = [
      '[actions.tests]\ntext = "Tests"\ntype = "text"\npayload = "touch from-toolbar"',
      '[actions.left]\nemoji = "👈"\ntype = "key"\npayload = "\\u001b[D"\nliteral = true',
      '[actions.bad]\ntext = "Bad"\ntype = "builtin"\npayload = "screen"',
      '[providers.claude]\nstyle = "text"\nbuttons = [["tests", "left", "bad"], ["esc"]]',
      '[providers.shell]\nbuttons = [["tests", "left"]]',
      '[providers.cluade]\nstyle = "emoji"',
    ];
    await world.scratch.write(".ccgram/toolbar.toml", file.join("\n"));
    const custom = await ask(topic, "/toolbar", "[actions.bad]: type must be");
    expect(custom.text).toContain("[providers.cluade]: the agents are claude,");
    expect(labels(custom)).toEqual(["Tests", "👈", "Esc"]);
    await topic.tap("👈", { on: custom });
    await expect.poll(() => agent.input()).toMatch(/\[D$/);
    await topic.tap("Tests", { on: custom });
    await expect.poll(() => agent.prompts()).toEqual([expect.stringContaining("touch from-toolbar")]);

    await topic.waitFor("Noted");
    await agent.pane.type("/exit");
    await topic.waitForButton("Use the shell");
    expect((await topic.tap("Tests", { on: custom })).text).toContain("Something else runs");
    const left = await ask(topic, "/toolbar", "Shell toolbar");
    for (const label of ["Tests", "👈"])
      expect((await topic.tap(label, { on: left })).text).toContain("takes no text");
  });

  test("a split pane is listed, named, previewed, pictured and keyed, and its end is told", async () => {
    const agent = await world.startAgent();
    const { topic } = agent;
    await topic.tap("notices: off", { on: await ask(topic, "/panes", "active") });
    await topic.waitForButton("notices: on");
    const card = await ask(topic, "/split stand-in", /\n.*2 /);
    const sibling = await world.standIns.next();
    await topic.waitFor("Pane opened");
    const secondRow = () => ({ ...card, keyboard: [card.keyboard[1]!] });

    await topic.tap("Rename", { on: secondRow() });
    const question = await topic.waitFor("with a name");
    await ask(topic, "x".repeat(33), "at most 32", { replyTo: question });
    await ask(topic, "reviewer", "reviewer", { replyTo: question });
    await topic.tap("Sub", { on: secondRow() });
    await sibling.says("Seen from the side.");
    await topic.waitFor(/🪟 reviewer[^]*Seen from the side/);

    await topic.tap("📸 reviewer");
    const picture = await topic.waitFor(({ file, text }) => file && text === "reviewer");
    await topic.tap("→", { on: picture });
    await expect.poll(() => sibling.input()).toBe("\x1b[C");
    await sibling.asks("make docs");
    await topic.tap("Yes");
    await expect.poll(() => sibling.decisions()).toEqual(["yes"]);

    await world.tmux.run("kill-pane", "-t", sibling.log("start")[0]!.paneId!);
    await topic.waitFor("Pane closed: reviewer");
    expect((await topic.tap("Rename", { on: secondRow() })).text).toContain("gone");
    expect([agent.input(), agent.prompts()]).toEqual(["", []]);
  });
});

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("once replies have used its share of the budget, a live view sends no frames, and replies go on", async () => {
  const settings = { CCGRAM_LIVE_VIEW_INTERVAL: "1", CCGRAM_LIVE_VIEW_TIMEOUT: "3" };
  await using world = await startWorld({ telegram: { flood: {} }, settings });
  const agent = await world.startAgent();
  const replies = async (text: string) => {
    await agent.says(text);
    await agent.topic.waitFor(text);
  };
  for (let count = 1; count <= 7; count++) await replies(`Reply ${count}.`);
  const live = await fileFor(agent.topic, "/live");
  await replies("This changes the screen.");
  await expect.poll(() => labels(live)).toContain("📺 Live");
  expect(world.telegram.calls("editMessageMedia")).toHaveLength(1);
  expect(world.telegram.calls().filter(({ status }) => status === 429)).toEqual([]);
});
