import { existsSync, readFileSync } from "node:fs";
import { rename, symlink } from "node:fs/promises";
import path from "node:path";
import { waitFor } from "@ccgram/agent-lab";
import { BACKEND_NAMES, CCGRAM, startWorld, startWorldOn, type BackendWorld } from "@ccgram/world";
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
    // The bubble, whatever the backend calls its panes.
    await topic.waitFor(/^✓ Ready/);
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
  expect(readFileSync(`/proc/${agents[0]!.pid}/environ`, "utf8")).not.toContain(world.telegram.token);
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

  await agents[1]!.works();
  await expect
    .poll(() => world.client.sessions())
    .toContainEqual(
      expect.objectContaining({ title: "two", status: expect.objectContaining({ state: "working" }) }),
    );
  world.group.general.say("/upgrade");
  await world.group.general.waitFor("Still at work: two.");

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

test("on Herdr a new Codex takes its first prompt before it has an identity, and keeps its topic", async () => {
  const settings = { CCGRAM_CODEX_COMMAND: "codex --no-daemon" };
  await using world = await startWorldOn("herdr", { agents: ["codex"], settings });
  const { lab, client, herdr } = world;
  const { id } = await client.create({ directory: world.scratch.project, provider: "codex" });
  const topic = await world.group.waitForTopic("project");
  const first = `First ${await lab.play("[[say:Nameless so far.]]")}`;
  topic.say(first);
  await topic.waitFor("Nameless so far.");

  // What Herdr's integration does at the first prompt.
  const conversation = await waitFor("the conversation", async () => (await client.session(id)).conversation);
  await herdr!.call("pane.report_agent_session", {
    pane_id: herdr!.model.panes.at(-1)?.id,
    source: "herdr:codex",
    agent: "codex",
    agent_session_id: conversation.id,
  });
  expect(await client.sessions({ refresh: true })).toMatchObject([{ id }]);
  await world.daemon.restart();
  const second = `Second ${await lab.play("[[say:Known by now.]]")}`;
  topic.say(second);
  await topic.waitFor("Known by now.");
  expect(await lab.prompts()).toEqual([first, second]);
  expect(world.group.topics()).toHaveLength(1);
});

test("on Herdr each write follows a listing of its own, and what Herdr refuses is rejected", async () => {
  await using world = await startWorldOn("herdr");
  const { client, herdr } = world;
  const agent = await world.createStandIn("guarded");
  const session = async () => (await client.sessions({ refresh: true }))[0]!;
  await expect.poll(session).toMatchObject({ hold: null, provider: "claude" });
  herdr!.traffic.requests.length = 0;
  await client.act(await session(), { kind: "message.send", data: { text: "hello" } });
  await expect.poll(() => agent.prompts()).toEqual(["hello"]);
  const calls = herdr!.traffic.requests.map(({ method }) => method).join(" ");
  expect(calls).toMatch(/pane.read.* agent.list.* pane.send_input.* pane.read.* agent.list.* pane.send_keys/);

  const beside = herdr!.model.panes.at(-1);
  await herdr!.open({ label: "", cwd: world.scratch.project, command: "claude", beside });
  await world.standIns.next();
  expect(
    await client.act(await session(), { kind: "session.rename", data: { title: "mine" } }),
  ).toMatchObject({
    outcome: "rejected",
    error: { message: expect.stringContaining("shares this Herdr tab") },
  });
});

test("on agterm even one letter of chat is a paste, which no dialog takes for an answer", async () => {
  await using world = await startWorldOn("agterm");
  const agent = await world.createStandIn("pasted");
  (await world.group.waitForTopic("pasted")).say("y");
  await expect.poll(() => agent.prompts()).toEqual(["y"]);
  expect(agent.input()).toContain("\x1b[200~y\x1b[201~");
});

test("with no tmux the daemon says that it uses its own terminals, asks before it ends work, and offers Resume", async () => {
  await using world = await startWorld({ start: false });
  const { scratch, client, daemon } = world;
  const PATH = path.dirname(await scratch.write("few/.keep", ""));
  await symlink(path.join(scratch.bin, "claude"), path.join(PATH, "claude"));
  const variables = Object.entries({ ...scratch.env, ...daemon.settings, PATH }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  // This window only lends the daemon a keyboard.
  const desk = await scratch.tmux.openWindow({
    program: ["env", "-i", ...variables, process.execPath, CCGRAM],
  });
  await desk.waitFor("is running on pty");
  await desk.waitFor("These terminals end when ccgram stops");

  await client.create({ directory: scratch.project, provider: "claude" });
  const agent = await world.standIns.next();
  const topic = await world.group.waitForTopic("project");
  topic.say("Long job [[work]]");
  await expect
    .poll(() => client.sessions())
    .toMatchObject([{ status: { state: "working" }, conversation: { id: agent.conversation().sessionId } }]);
  await desk.keys("C-c");
  await desk.waitFor("Stopping ends the work in project.");
  await agent.says("Still here.");
  await topic.waitFor("Still here.");
  const { sessionId } = agent.conversation();
  await desk.keys("C-c");
  await expect.poll(() => existsSync(`/proc/${desk.pid}/cwd`)).toBe(false);

  await daemon.start({ PATH });
  await topic.tap("Resume");
  expect((await world.standIns.next()).conversation().sessionId).toBe(sessionId);
  topic.say("Go on [[say:Resumed.]]");
  await topic.waitFor("Resumed.");
  expect(world.group.topics()).toHaveLength(1);
});
