import { submit } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";

test("a conversation with the real Claude Code goes on in one topic across /clear", async () => {
  await using world = await startWorld({ agents: ["claude"] });
  const { lab, telegram, client } = world;
  const { pane, topic } = await world.startAgent("claude", { name: "checkout" });
  const session = async () => (await client.sessions())[0];
  const turnEnds = () => expect.poll(async () => (await session())?.status.state).toMatch(/idle|done/);

  const greeting = `Say hello ${await lab.play("[[say:Hello from the desk.]]")}`;
  const sent = topic.say(greeting);
  await topic.waitFor("Hello from the desk.");
  // One reaction says that the message is saved, and the next that Claude took it.
  await expect.poll(() => new Set(sent.reactions).size).toBe(2);
  await turnEnds();

  const request = `Read the file,\nthen sum up:\n- briefly\n- with a table ${await lab.play("[[say:Reading it.]] [[read]] [[md]]")}`;
  topic.say(request);
  const summary = await topic.waitFor('console.log("héllo 世界 🙂");');
  const styled = summary.entities.map(({ type, offset, length }) => [
    type,
    summary.text.slice(offset, offset + length),
  ]);
  expect(styled).toEqual(
    expect.arrayContaining([
      ["bold", "bold"],
      ["code", "code"],
      ["text_link", "link"],
    ]),
  );
  await turnEnds();

  const typed = `Typed at the desk ${await lab.play("[[say:Heard at the desk.]]")}`;
  await submit(pane, typed);
  await topic.waitFor("Heard at the desk.");
  await turnEnds();

  const before = (await session())?.bindingVersion;
  topic.say("/clear");
  await expect.poll(async () => (await session())?.bindingVersion).not.toBe(before);
  const afresh = `Start again ${await lab.play("[[say:A clean slate.]]")}`;
  topic.say(afresh);
  await topic.waitFor("A clean slate.");

  expect(await lab.prompts()).toEqual([greeting, request, typed, afresh]);
  const shown = /Hello from the desk|Reading it|Summary|Typed at the desk|Heard at the desk|A clean slate/g;
  expect(topic.text().match(shown)).toEqual([
    "Hello from the desk",
    "Reading it",
    "Summary",
    "Typed at the desk",
    "Heard at the desk",
    "A clean slate",
  ]);
  expect(topic.text()).not.toMatch(/Say hello|Read the file|Start again|INJECTED|<command-name>/);
  expect(world.group.topics()).toHaveLength(1);
  expect([...telegram.refusals(), ...telegram.losses]).toEqual([]);
  expect(world.daemon.logs()).not.toContain(telegram.token);
});
