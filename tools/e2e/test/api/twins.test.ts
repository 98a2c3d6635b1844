import { existsSync } from "node:fs";
import path from "node:path";
import { waitFor } from "@ccgram/agent-lab";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { makeFolder } from "../flows/desk.js";

let world: World;
beforeAll(async () => {
  world = await startWorld({ settings: { TELEGRAM_BOT_TOKEN: undefined, CCGRAM_CLAUDE_COMMAND: "gated" } });
  // While `gate` is in its folder, this is an agent that has not yet said which conversation it holds.
  await world.scratch.addScript(
    "gated",
    `if [ -e gate ]; then touch entered; exec bash -c 'exec -a claude cat'; fi; exec claude "$@"`,
  );
});
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

const OPEN = "That conversation is open in";

/** An agent that has said something, in a folder of its own. */
async function talking(name: string) {
  const { client } = world;
  const directory = await makeFolder(world, name);
  const agent = await world.standIns.launch({ name, cwd: directory });
  await agent.play([
    { type: "record", record: { type: "user", message: { role: "user", content: "Hello." } } },
  ]);
  await agent.says("Hello.");
  const conversationId = agent.conversation().sessionId;
  const { id } = await waitFor("its session", async () =>
    (await client.sessions()).find(({ conversation }) => conversation?.id === conversationId),
  );
  return {
    agent,
    directory,
    conversationId,
    async exit() {
      process.kill(agent.pid);
      await expect.poll(async () => (await client.session(id)).capabilities).toContain("session.resume");
    },
    create: () => client.create({ provider: "claude", directory, resume: conversationId }),
    relaunch: () => client.relaunch(id, { from: { type: "resume", conversationId } }),
    continue: () => client.relaunch(id, { from: { type: "continue" } }),
    act: async () =>
      client.act(await client.session(id), { kind: "session.resume", data: { conversationId } }),
  };
}

test("an open conversation is resumed by no route, until its agent has left", async () => {
  const first = await talking("routes");
  await expect(first.create()).rejects.toThrow(`${OPEN} "routes".`);
  await first.exit();
  const second = await first.create();
  await world.standIns.next();
  for (const route of [first.create, first.relaunch, first.continue, first.act])
    await expect(route()).rejects.toThrow(`${OPEN} "${second.title}".`);

  await world.client.act(await world.client.session(second.id), { kind: "session.close", data: {} });
  await first.relaunch();
  expect((await world.standIns.next()).conversation().sessionId).toBe(first.conversationId);
});

test("of several at once one starts, and it holds the conversation before it names it", async () => {
  const first = await talking("race");
  await first.exit();
  await world.scratch.write("race/gate", "");
  const outcomes = await Promise.allSettled([first.create(), first.create(), first.relaunch(), first.act()]);
  expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(1);

  await waitFor("the agent", () => existsSync(path.join(first.directory, "entered")));
  await expect
    .poll(async () => (await world.client.sessions()).filter(({ cwd }) => cwd === first.directory))
    .toContainEqual(expect.objectContaining({ capabilities: expect.arrayContaining(["message.send"]) }));
  await world.daemon.restart();
  await expect(first.create()).rejects.toThrow(OPEN);
});

test("an agent in a sibling pane holds its conversation too", async () => {
  const [first, host] = [await talking("sibling"), await talking("host")];
  await first.exit();
  const command = ["claude", "--resume", first.conversationId];
  await world.tmux.run("split-window", "-d", "-t", host.agent.pane.id, "-c", first.directory, ...command);
  await (await world.standIns.next()).says("Beside you.");
  // No session shows a sibling's conversation, so only a fresh start proves that it has been looked at.
  await world.daemon.restart();
  await expect(first.relaunch()).rejects.toThrow(`${OPEN} "host".`);
});
