import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { aMinuteLater, answerTo, ask, crashAndStart, heard, labels, windows } from "./desk.js";

let world: World;

beforeAll(async () => {
  world = await startWorld({
    settings: { CCGRAM_MINIAPP_BASE_URL: "https://console.example.com", CCGRAM_MINIAPP_PORT: "0" },
    start: false,
  });
  await world.scratch.write(".claude/commands/spec/work.md", "---\ndescription: Work on the spec\n---\nGo.");
  await world.daemon.start();
});
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

test("Telegram's menu holds four commands, and General gets its panel from the first message", async () => {
  await expect
    .poll(() => world.telegram.commands().map(({ command }) => command))
    .toEqual(["commands", "sessions", "sync", "upgrade"]);
  const panel = await ask(world.group.general, "hello", "☰ ccgram");
  await expect.poll(() => panel.pinned).toBe(true);
  expect(labels(panel)).toEqual(expect.arrayContaining(["📋 Sessions", "🩺 Audit state", "⬆ Update ccgram"]));
  await ask(world.group.createTopic("empty"), "/help", "Each topic is one agent");
  await ask(world.group.general, "/compact", "Each session has a topic of its own.");
  await ask(world.group.general, "claude project fix it", "Send that line in a new one.");
  await ask(world.group.general, "/history", "There is no session here.");
  await ask(world.group.general, "/resume", "Each session has a topic of its own.");
});

test("a topic's panel sends commands, asks before drastic ones, and follows the topic", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  const panel = await ask(topic, "/commands", "☰ Claude");
  await topic.tap("Global controls");
  await topic.waitFor("☰ ccgram");
  await ask(topic, "/commands", "go to the panel");
  const pointer = await ask(topic, "/commands", "go to the panel");
  expect([pointer.replyTo?.id, panel.text]).toEqual([panel.id, "☰ Claude in ~/project"]);
  await expect
    .poll(() => topic.messages().filter(({ text }) => text.startsWith("☰")))
    .toEqual([panel, pointer]);
  await expect.poll(() => panel.pinned).toBe(true);
  const front = { ...panel };
  await topic.tap("/compact");
  await expect.poll(() => panel.reaction).toBe("👍");

  await crashAndStart(world, topic);
  await topic.tap("Claude commands");
  await topic.waitFor("☰ Agent commands");
  expect(labels(panel).filter((label) => label.startsWith("/"))).toHaveLength(8);
  await topic.tap("/clear", { on: panel });
  await topic.tap("No");
  await topic.tap("/clear", { on: panel });
  const question = { ...(await topic.waitFor("Send /clear?")) };
  await Promise.all([topic.press(question, "Yes"), topic.press(question, "Yes")].map(answerTo));
  await ask(topic, "next", "Noted");
  await heard(agent, "/compact", "/clear", "next");

  await topic.tap("Back", { on: panel });
  await topic.tap("ccgram actions");
  await topic.waitFor("☰ ccgram actions");
  if (!labels(panel).includes("🔌 Unbind")) await topic.tap("2/2", { on: panel });
  await topic.tap("Unbind");
  await topic.tap("Yes");
  await expect
    .poll(() => labels(panel))
    .toEqual(["Set up session", "Resume past session", "🌐 Global controls"]);
  expect((await answerTo(topic.press(front, "/compact"))).text).toContain("out of date");
  await agent.pane.closeWindow();
});

test("without the right to pin, panels work unpinned, and pinning is tried once until the right returns", async () => {
  const [first, second] = [world.group.createTopic("first"), world.group.createTopic("second")];
  const restoreRights = () => world.group.setBot({ can_pin_messages: true, can_manage_topics: true });
  const refused = () => world.telegram.refusals().filter((line) => line.startsWith("pinChatMessage"));
  onTestFinished(restoreRights);
  world.group.setBot({ can_pin_messages: false, can_manage_topics: false });
  await ask(first, "/start", "Each topic");
  const panel = await ask(first, "/commands", "This topic has no session.");
  await expect.poll(refused).toHaveLength(1);
  await ask(second, "/commands", "This topic has no session.");
  await second.tap("Global controls");
  const toast = await second.tap("➕ New session");
  await expect.poll(() => toast.text ?? second.text()).toContain("make the bot an admin");
  expect(refused()).toHaveLength(1);
  expect(first.text()).not.toContain("⚠️");

  restoreRights();
  await expect
    .poll(async () => (await ask(first, "/commands", "go to the panel")) && panel.pinned)
    .toBe(true);
});

test("a pinned topic holds its messages while another provider is in front, until the pin is released", async () => {
  const topic = world.group.createTopic("new");
  await ask(topic, "sh ~/project echo $((6 * 7))", "42");
  await ask(topic, "/agent claude", "Claude does not run here.");
  await ask(topic, "/agent", "whatever runs in the terminal");
  await topic.tap("Pin to Shell");
  await topic.waitFor("Pinned to Shell.");
  topic.say("claude");
  const agent = await world.standIns.next();
  await expect.poll(async () => (await ask(topic, "/agent", "Pinned")).text).toMatch(/^Claude in/);

  await crashAndStart(world, topic);
  await ask(topic, "ls", "This topic is pinned to Shell, but Claude is in front.");
  expect(agent.prompts()).toEqual([]);
  await ask(topic, "/agent auto", "whatever runs in the terminal");
  await heard(agent, "ls");

  await ask(topic, "/agent claude", "Pinned to Claude.");
  await ask(topic, "/exit", "has exited");
  await topic.tap("Use the shell");
  await topic.waitFor("now talks to the shell");
  await ask(topic, "/agent", "whatever runs in the terminal");
});

test("other commands reach the agent in its own spelling, with a word on what only its screen shows", async () => {
  const agent = await world.startAgent("stand-in", { name: "forwarded" });
  const { topic } = agent;
  topic.say(`/Spec_work@${world.telegram.bot.username} part 2`);
  await ask(topic, "/not_known at all", "⚠️ Unknown command: /not_known");
  await ask(topic, "/model", "opens a menu in the terminal");
  await ask(topic, "/status", "Claude in ~/project");
  expect(topic.text()).toContain("Mode: Default");
  const sent = topic.say("/rc");
  await expect.poll(() => sent.reaction).toBe("👍");
  await heard(agent, "/spec:work part 2", "/not_known at all", "/model", "/status", "/rc forwarded");

  await world.daemon.stop();
  await aMinuteLater(world);
  await topic.waitFor("No Remote Control link appeared.");
  await world.daemon.restart({ NODE_OPTIONS: undefined });
  const url = "https://claude.ai/code/session_1";
  await agent.play([{ type: "record", record: { type: "system", subtype: "bridge_status", url } }]);
  await topic.waitFor(`Remote Control is on.\n${url}`);
  await agent.pane.closeWindow();
});

test("/history pages through everything, /last repeats the reply and /recall resends", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  await ask(topic, "/last", "There is no reply yet.");
  await ask(topic, "the first question", "Noted");
  const replies = Array.from({ length: 24 }, (_, index) => `Reply ${index} ${"word ".repeat(60)}end.`);
  await agent.play([...replies.map((text) => ({ type: "say" as const, text })), { type: "finish" }]);
  await topic.waitFor("Reply 23");

  topic.say("/last");
  const file = await topic.waitFor((message) => message.file?.name === "last.txt");
  expect(String(file.file?.bytes)).toBe(["Noted (18 characters).", ...replies].join("\n\n"));

  topic.say("/history");
  const page = await topic.waitForButton("Older");
  await crashAndStart(world, topic);
  const turn = async (label: string) => {
    const seen = [page.text];
    while (labels(page).some((each) => each.includes(label))) {
      await topic.tap(label, { on: page });
      await expect.poll(() => page.text).not.toBe(seen.at(-1));
      seen.push(page.text);
    }
    return seen;
  };
  const pages = (await turn("Older")).reverse();
  expect(pages[0]).toMatch(/^👤 the first question/);
  expect(
    pages
      .join(" ")
      .match(/Reply\s\d+/g)
      ?.map((found) => Number(found.slice(6))),
  ).toEqual([...replies.keys()]);
  expect(await turn("Newer")).toEqual(pages);

  await ask(topic, "/recall", "Tap one");
  await topic.tap("the first question", { on: await topic.waitFor("Tap one") });
  await heard(agent, "the first question", "the first question");
  await expect.poll(() => topic.text().match(/Noted \(18/g)).toHaveLength(2);
  expect((await ask(topic, "/last", "Noted")).text).toBe("Noted (18 characters).");
  await agent.pane.closeWindow();
});

test("/verbose and /toolcalls cycle and outlast a restart; /agent launches nothing by itself", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  await ask(topic, "/verbose", "Tool calls: verbose.");
  await ask(topic, "/verbose loud", "Choose from ephemeral, verbose, batched.");
  await ask(topic, "/toolcalls", "Tool calls: shown.");
  await agent.runs("ls shown-call");
  await topic.waitFor("shown-call");
  await crashAndStart(world, topic);
  await ask(topic, "/toolcalls", "Tool calls: hidden.");
  await ask(topic, "/verbose", "Tool calls: batched.");
  await agent.runs("ls hidden-call");
  await agent.says("Finished.");
  await topic.waitFor("Finished.");
  expect(topic.text()).not.toContain("hidden-call");

  await ask(topic, "/provider auto", "Claude in ~/project");
  await ask(topic, "/agent codex", "Codex does not run here.");
  await ask(topic, "/agent vim", 'There is no agent "vim".');
  await ask(topic, "/exit", "has exited");
  await ask(topic, "/agent claude", "No agent runs here now.");
  await topic.tap("Start Claude");
  topic.say("hello again");
  topic.say("and more");
  await heard(await world.standIns.next(), "hello again", "and more");
  await agent.pane.closeWindow();
});

test("/unbind leaves the terminal running and drops what waited for it", async () => {
  const agent = await world.startAgent("stand-in", { name: "let-go" });
  const { topic } = agent;
  await ask(topic, "/exit", "has exited");
  await ask(topic, "meant for the one that left", "Your message is kept");
  await ask(topic, "/unbind", "The terminal keeps running.\n1 message not sent.");
  await agent.pane.type("claude");
  const next = await world.standIns.next();
  await crashAndStart(world, topic);
  await topic.tap("Set up session");
  await topic.tap("let-go");
  topic.say("a new message");
  await heard(next, "a new message");
  expect(world.group.topics().filter(({ name }) => name.includes("let-go"))).toHaveLength(1);
  await agent.pane.closeWindow();
});

test("/sessions puts the one that needs the user first, links to it, and kills only when confirmed", async () => {
  const { general } = world.group;
  const asking = await world.startAgent("stand-in", { name: "asking" });
  const busy = await world.startAgent("stand-in", { name: "busy" });
  await asking.asks("rm -r build");
  await asking.topic.waitFor("rm -r build");
  // With a first record still to come, the session could change under the question whether to kill it.
  await busy.play([{ type: "say", text: "On it." }, { type: "work" }]);
  await busy.topic.waitForButton("Esc");
  const list = await ask(general, "/sessions", "needs you");
  expect(list.text).toMatch(/^❓ asking needs you\n +Claude · ~\/project\n[^]*⏳ busy working\n[^]*💥/);
  const link = list.entities.find(({ type }) => type === "text_link");
  expect(link).toMatchObject({ url: `https://t.me/c/${String(world.group.id).slice(4)}/${asking.topic.id}` });

  await general.tap("busy");
  await general.tap("Esc");
  await expect.poll(() => busy.input()).toContain("\x1b");
  await general.tap("✖ Kill");
  await general.waitFor("Close the terminal of busy?");
  await crashAndStart(world, general);
  expect(await windows(world)).toContain("busy");
  await general.tap("Kill and delete the topic");
  await expect.poll(() => busy.topic.deleted).toBe(true);
  expect(await windows(world)).not.toContain("busy");

  await general.tap("📋 Sessions", { on: await general.waitFor("Killed busy.") });
  await general.tap("asking");
  await general.tap("✖ Kill");
  await general.waitFor("Close the terminal of asking?");
  await general.tap("Kill, keep the topic");
  await asking.topic.waitFor("The terminal is gone.");
});

test("/sync changes nothing by itself; Fix replaces a deleted topic; dead topics go once confirmed", async () => {
  const { general } = world.group;
  const lost = await world.startAgent("stand-in", { name: "lost" });
  const revived = await world.startAgent("stand-in", { name: "revived" });
  const [kept, spent] = [await world.startAgent(), await world.startAgent()];
  for (const { pane, topic } of [revived, kept, spent]) {
    await pane.closeWindow();
    await topic.waitFor("The terminal is gone.");
  }
  await ask(kept.topic, "do not lose me", "Your message is kept");
  lost.topic.delete();
  const before = world.group.topics().length;
  await ask(general, "/sync", /\d+ topics whose terminal is gone/);
  expect(world.group.topics()).toHaveLength(before);

  await general.tap("Fix");
  await general.waitFor("and made 1 topic.");
  const replacement = await world.group.waitForTopic("lost");
  await ask(replacement, "hello", "Noted");

  await general.tap("Delete dead topics");
  await general.waitFor("• revived");
  await crashAndStart(world, general);
  await revived.topic.tap("Fresh");
  await revived.topic.waitFor("Started Claude");
  await general.tap("Delete them");
  await expect.poll(() => spent.topic.deleted).toBe(true);
  await expect
    .poll(async () => (await ask(general, "/sync", "live terminal")).text)
    .toContain("💥 1 topic whose");
  expect([revived.topic, kept.topic, replacement].filter(({ deleted }) => deleted)).toEqual([]);
});

test("/dashboard goes to the private chat, where Telegram can open it", async () => {
  const { topic } = await world.startAgent("stand-in", { name: "shown" });
  const chat = world.telegram.privateChat();
  chat.setBot({ status: "kicked" });
  await ask(topic, "/dashboard", "Send me /start in a private chat");
  chat.setBot({ status: "member" });
  await ask(chat.general, "/start", "Each topic");
  await ask(topic, "/dashboard", "in our private chat");
  const session = (await world.client.sessions()).find(({ title }) => title === "shown");
  expect((await chat.general.waitFor("The dashboard of shown")).keyboard).toEqual([
    [{ text: "Open the dashboard", web_app: { url: `https://console.example.com/?session=${session?.id}` } }],
  ]);
});
