import { appendFileSync } from "node:fs";
import { waitFor } from "@ccgram/agent-lab";
import { startWorld, type World } from "@ccgram/world";
import { expect, test } from "vitest";
import { reply } from "../core/host.js";
import { ask, crashAndStart, EXITED, heard, makeFolder, makeRepository } from "./desk.js";

/** A first reply can reach the chat a moment before the session shows its conversation. */
const withConversation = (world: World) =>
  waitFor("the conversation", async () => (await world.client.sessions()).find((it) => it.conversation));

test("the real Claude Code asks for trust as a request, then takes the held message, exits and resumes", async () => {
  await using world = await startWorld({ agents: ["claude"], settings: { CCGRAM_HIDE_STATUS: "true" } });
  const { lab } = world;
  await makeFolder(world, "unfamiliar");
  const topic = world.group.createTopic("new");
  const first = `Look around ${await lab.play("[[say:I have looked.]]")}`;
  topic.say(`claude ~/unfamiliar ${first}`);
  const card = await topic.waitFor("Trust this folder?");
  expect(card.sound).toBe(true);

  await crashAndStart(world, topic);
  expect(await lab.prompts()).toEqual([]);
  await topic.tap("Yes, I trust this folder", { on: card });
  await topic.waitFor("I have looked.");
  const session = await withConversation(world);

  await ask(topic, "/nonesuch", /Unknown (slash )?(command|skill)/);
  await ask(topic, "/exit", "Claude has exited.");
  const second = `And again ${await lab.play("[[say:Looked again.]]")}`;
  await ask(topic, second, "Your message is kept");
  await topic.tap("Resume");
  await topic.waitFor("Looked again.");

  expect(await lab.prompts()).toEqual([first, second]);
  expect(await world.client.sessions()).toMatchObject([
    { id: session?.id, conversation: { id: session?.conversation?.id } },
  ]);
  expect(topic.text().match(/I have looked|Unknown/g)).toEqual(["I have looked", "Unknown"]);
  expect(world.group.topics()).toHaveLength(1);
});

test("/resume in a topic of the real Codex lists and reopens Codex's conversations", async () => {
  await using world = await startWorld({
    agents: ["codex"],
    settings: { CCGRAM_CODEX_COMMAND: "codex --no-daemon", CCGRAM_HIDE_STATUS: "true" },
  });
  const claude = await world.startAgent();
  await ask(claude.topic, "A question for Claude", "Noted");
  await claude.pane.closeWindow();
  const topic = world.group.createTopic("new");
  world.scratch.addProgram("git");
  await makeRepository(world, "unfamiliar");
  topic.say("cx ~/unfamiliar A question for Codex");
  await topic.tap("Trust and continue");
  await topic.waitFor("Noted");
  const before = await withConversation(world);
  await ask(topic, "/quit", "Codex has exited.");

  expect((await ask(topic, "/resume", "A question for Codex")).text).not.toContain("Claude");
  await topic.tap("All agents");
  await topic.waitFor("A question for Claude");
  await topic.tap("A question for Codex");
  await ask(topic, "Another", "Noted (7");
  expect(await world.client.sessions()).toMatchObject([
    { id: before?.id, conversation: { id: before?.conversation?.id } },
  ]);

  await ask(topic, "/agent codex", "Pinned to Codex.");
  await ask(topic, "/quit", "Codex has exited.");
  await ask(topic, "/agent claude", "No agent runs here now.");
  await topic.tap("Start Claude");
  await ask(topic, "Over to Claude", "Noted (14");
  await heard(await world.standIns.next(), "Over to Claude");
});

test("a window that goes from Claude to the real Pi keeps its topic, and nothing of Claude's conversation", async () => {
  await using world = await startWorld({ agents: ["pi"], settings: { CCGRAM_HIDE_STATUS: "true" } });
  expect(await world.cli(["hook", "--install", "--provider", "pi"])).toMatchObject({ code: 0 });
  const claude = await world.startAgent();
  const { topic, pane } = claude;
  await ask(topic, "For Claude [[say:Claude answers.]]", "Claude answers.");
  const before = await withConversation(world);
  const { transcript } = claude.conversation();

  // A Claude that is killed leaves its pid file behind, which still names this pane.
  process.kill(claude.pid, "SIGKILL");
  await topic.waitFor(EXITED);
  await pane.type("pi");
  await pane.waitFor("scripted-large");
  await expect
    .poll(() => world.client.sessions())
    .toMatchObject([{ id: before.id, provider: "pi", hold: null }]);
  await expect.poll(() => topic.name).toContain("Pi ·");

  for (const moment of ["before", "after"]) {
    if (moment === "after") await crashAndStart(world, topic);
    appendFileSync(transcript, reply("A stray line in Claude's transcript."));
    const answer = `Pi answers ${moment} a restart.`;
    await ask(topic, `For Pi ${await world.lab.play(`[[say:${answer}]]`)}`, answer);
  }

  const after = await withConversation(world);
  expect(after).toMatchObject({ id: before.id, provider: "pi" });
  expect(after.conversation?.id).not.toBe(before.conversation?.id);
  const history = JSON.stringify(await world.client.history(after.id));
  expect(history).toContain("Pi answers before");
  expect(history).not.toContain("Claude");
  expect(topic.text().match(/\w+ answers|stray/g)).toEqual(["Claude answers", "Pi answers", "Pi answers"]);
  expect(world.group.topics()).toHaveLength(1);
});
