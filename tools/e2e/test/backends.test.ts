import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import path from "node:path";
import { waitFor } from "@ccgram/agent-lab";
import { BACKEND_NAMES, startWorldOn, type BackendWorld } from "@ccgram/world";
import { expect, test } from "vitest";

test.each(BACKEND_NAMES)(
  "on %s the real Claude Code talks, asks and clears in one topic",
  async (backend) => {
    await using world = await startWorldOn(backend, { agents: ["claude"] });
    const { lab, client, scratch } = world;
    const session = async () => (await client.sessions())[0];
    const turnEnds = () => expect.poll(async () => (await session())?.status.state).toMatch(/idle|done/);
    await client.create({ directory: scratch.project, provider: "claude" });
    const topic = await world.group.waitForTopic("project");

    const first = `Two lines,\nand a file ${await lab.play("[[say:Making it.]] [[shell:touch made.txt]]")}`;
    topic.say(first);
    await topic.tap(/Yes$/);
    await topic.waitFor("Done.");
    expect(existsSync(path.join(scratch.project, "made.txt"))).toBe(true);
    await turnEnds();

    const before = (await session())?.conversation?.id;
    topic.say("/clear");
    await expect.poll(async () => (await session())?.conversation?.id ?? before).not.toBe(before);
    const second = `Again ${await lab.play("[[say:A clean slate.]]")}`;
    topic.say(second);
    await topic.waitFor("A clean slate.");
    await turnEnds();

    const { id, conversation } = (await session())!;
    const { outlivesDaemon } = (await client.host()).backend.capabilities;
    await world.daemon.restart();
    if (!outlivesDaemon) {
      expect(world.daemon.logs()).toContain("These terminals end when ccgram stops");
      await expect.poll(async () => (await client.session(id)).status.state).toBe("dead");
      await client.relaunch(id, { from: { type: "resume", conversationId: conversation!.id } });
    }
    const third = `Still there? ${await lab.play("[[say:Back again.]]")}`;
    topic.say(third);
    await topic.waitFor("Back again.");

    expect(topic.name.match(/Claude/g)).toHaveLength(1);
    expect(await lab.prompts()).toEqual([first, second, third]);
    expect(world.group.topics()).toHaveLength(1);
  },
);

type Fault = (world: BackendWorld) => Promise<() => unknown>;
const whileDown = async (app: { goDown(): Promise<void>; comeBack(): Promise<void> }) => {
  await app.goDown();
  return () => app.comeBack();
};

const FAULTS: Record<"tmux" | "herdr" | "agterm", Fault[]> = {
  tmux: [
    async ({ tmux }) => {
      const client = Number(await tmux.run("list-clients", "-F", "#{client_pid}"));
      await rename(tmux.socket, `${tmux.socket}.away`);
      process.kill(client);
      return () => rename(`${tmux.socket}.away`, tmux.socket);
    },
  ],
  herdr: [
    async ({ herdr }) => {
      const identity = herdr!.model.panes[0]!.session!;
      const { value } = identity;
      identity.value = "";
      return () => (identity.value = value);
    },
    ({ herdr }) => whileDown(herdr!),
  ],
  agterm: [
    async ({ agterm }) => {
      agterm!.intercept = (request, serve) =>
        request.cmd === "tree" ? Promise.reject(new Error("busy")) : serve();
      return () => (agterm!.intercept = (_request, serve) => serve());
    },
    async ({ agterm }) => {
      agterm!.model.windows[0]!.open = false;
      return () => (agterm!.model.windows[0]!.open = true);
    },
    ({ agterm }) => whileDown(agterm!),
  ],
};

test.each(["tmux", "herdr", "agterm"] as const)(
  "%s that is down or answers in part deletes nothing, while a real end does",
  async (backend) => {
    await using world = await startWorldOn(backend, { settings: { CCGRAM_AUTODELETE_DEAD_TOPICS: "true" } });
    const agent = await world.createStandIn("steady");
    const topic = await world.group.waitForTopic("steady");
    const session = async () => (await world.client.sessions({ refresh: true }).catch(() => []))[0];
    const { id } = (await session())!;

    for (const [index, fault] of FAULTS[backend].entries()) {
      const mend = await fault(world);
      await waitFor("the daemon to notice", async () => {
        await session();
        return (await world.client.session(id)).hold?.reason === "unverified";
      });
      expect((await world.client.session(id)).status.state).not.toBe("dead");
      await mend();
      await waitFor("the daemon to recover", async () => (await session())?.hold === null);
      topic.say(`Prompt ${index}`);
      await expect.poll(() => agent.prompts().at(-1)).toBe(`Prompt ${index}`);
      await agent.says(`Reply ${index}`);
      await topic.waitFor(`Reply ${index}`);
    }
    expect(world.telegram.calls("deleteForumTopic")).toEqual([]);
    expect(world.group.topics()).toHaveLength(1);

    await world.client.act((await session())!, { kind: "session.close", data: {} });
    await expect.poll(() => topic.deleted).toBe(true);
  },
);

test("the built-in terminal serves a viewer, and leaves no agent behind when the daemon is killed", async () => {
  await using world = await startWorldOn("pty");
  const agents = [await world.createStandIn("one"), await world.createStandIn("two")];
  const { id } = (await world.client.sessions()).find(({ title }) => title === "one")!;
  await agents[0]!.says("Already on the screen.");
  let shown = "";
  const viewer = await world.client.attach(id, "p0", {
    onData: (data) => (shown += data),
    onSize() {},
    onClose() {},
  });
  await expect.poll(() => shown).toContain("Already on the screen.");
  viewer.write("typed");
  await expect.poll(() => agents[0]!.input()).toContain("typed");
  viewer.close();

  await world.daemon.crash();
  await expect.poll(() => agents.filter(({ pid }) => existsSync(`/proc/${pid}/cwd`))).toEqual([]);
});

test("doctor names a missing Herdr integration with its install command", async () => {
  await using world = await startWorldOn("herdr");
  await world.herdr!.open({ label: "desk", cwd: world.scratch.project, command: "claude" });
  await world.standIns.next();
  expect((await world.cli(["doctor"])).stdout).toContain("herdr integration install claude");
  expect(await world.client.sessions({ refresh: true })).toEqual([]);
});
