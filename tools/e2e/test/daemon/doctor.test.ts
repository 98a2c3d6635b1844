import { appendFileSync, chmodSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { claudeRecords, createLineWriter } from "@ccgram/agent-lab";
import { startWorld, type Settings, type World } from "@ccgram/world";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

async function doctor(world: World, env: Settings = {}, ...flags: string[]) {
  const { code, stdout, stderr } = await world.cli(["doctor", "--json", ...flags], { env });
  expect(stdout + stderr).not.toContain(world.telegram.token);
  const findings: { check: string; state: string; message: string; remedy: string }[] =
    JSON.parse(stdout).findings;
  const lines = (state: string) =>
    findings
      .filter((one) => one.state === state)
      .map((one) => `${one.check}: ${one.message} → ${one.remedy}`);
  expect(code).toBe(lines("fail").length > 0 ? 1 : 0);
  return { broken: lines("fail"), warnings: lines("warn") };
}

describe("with no daemon", () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ start: false, telegram: { me: { has_topics_enabled: false } } });
  });
  afterAll(() => world.close());

  const inGroup = (options: Parameters<World["telegram"]["createGroup"]>[0]) => () => ({
    CCGRAM_GROUP_ID: `${world.telegram.createGroup(options).id}`,
  });
  const withProgram = (name: string, body: string) => async () => {
    const file = await world.scratch.write(`other-${name}/${name}`, `#!/bin/sh\n${body}\n`);
    chmodSync(file, 0o755);
    return { PATH: `${join(file, "..")}:${world.scratch.env.PATH}` };
  };

  test.each<[string, () => Settings | Promise<Settings>, RegExp]>([
    ["a name for an id", () => ({ ALLOWED_USERS: "@me" }), /^settings: ALLOWED_USERS .* numeric user ids/],
    [
      "nobody allowed",
      () => ({ ALLOWED_USERS: undefined }),
      /^settings: ALLOWED_USERS is not set.*ccgram setup/,
    ],
    [
      "a revoked token",
      () => ({ TELEGRAM_BOT_TOKEN: "1:revoked" }),
      /^token: .*refused the bot token.*BotFather/,
    ],
    ["a wrong group id", () => ({ CCGRAM_GROUP_ID: "-1009" }), /^chat: The bot is not in the chat -1009/],
    ["a group without topics", inGroup({ kind: "supergroup" }), /^chat: .*has no topics.*turn Topics on/],
    ["a bot that is no admin", inGroup({ bot: { status: "member" } }), /^chat: .*not an administrator/],
    [
      "a missing right",
      inGroup({ bot: { can_manage_topics: false } }),
      /^chat: .*lacks the right Manage Topics/,
    ],
    [
      "a bot that was removed",
      inGroup({ bot: { status: "kicked" } }),
      /^chat: The bot is not in the chat.*Add it again/,
    ],
    [
      "a private chat without topics",
      () => ({ CCGRAM_GROUP_ID: undefined, CCGRAM_HOME_CHAT_ID: `${world.telegram.privateChat().id}` }),
      /^chat: .*Threaded Mode/,
    ],
    ["an old tmux", withProgram("tmux", "echo tmux 3.0a"), /^multiplexer: .*3\.2 or newer, not tmux 3\.0a/],
    [
      "a Herdr that is not running",
      () => ({ CCGRAM_MULTIPLEXER: "herdr", HERDR_SOCKET_PATH: join(world.scratch.root, "none.sock") }),
      /^multiplexer: .*Herdr.*start herdr/,
    ],
    [
      "a missing agent",
      () => ({ CCGRAM_PROVIDER: "claude", PATH: world.scratch.project }),
      /^agents: .*not on PATH/,
    ],
    [
      "a damaged agent",
      withProgram("claude", "echo no such module >&2; exit 1"),
      /^agents: .*does not start.*no such module/,
    ],
    [
      "settings that an agent cannot parse",
      async () => ({
        CLAUDE_CONFIG_DIR: join(await world.scratch.write("bad/settings.json", "{ oops"), ".."),
      }),
      /^hooks: .*settings\.json cannot be read/,
    ],
  ])("doctor names %s, and nothing else", async (_, breakIt, cause) => {
    expect((await doctor(world, await breakIt())).broken).toEqual([expect.stringMatching(cause)]);
  });

  test("doctor names an outage and a webhook", async () => {
    world.telegram.goOffline();
    expect((await doctor(world)).broken).toEqual([
      expect.stringMatching(/^token: Telegram cannot be reached/),
    ]);
    world.telegram.goOnline();
    world.telegram.setWebhook("https://hooks.example.com/secret-path");
    expect((await doctor(world)).broken).toEqual([
      expect.stringMatching(/^token: A webhook .* hooks\.example\.com\. /),
    ]);
    world.telegram.setWebhook("");
  });

  test("--fix installs hooks and hides the settings, and no run has polled or started tmux", async () => {
    const file = await world.scratch.write(join(world.directory, ".env"), "");
    chmodSync(file, 0o644);
    const notRunning = expect.stringMatching(/^daemon: It is not running/);
    expect(await doctor(world)).toEqual({
      broken: [],
      warnings: [
        expect.stringContaining("Other users can read"),
        notRunning,
        expect.stringContaining("has no hooks"),
      ],
    });
    await doctor(world, {}, "--fix");
    expect(await doctor(world)).toEqual({ broken: [], warnings: [notRunning] });
    expect(statSync(file).mode & 0o777).toBe(0o600);

    rmSync(join(world.directory, "hooks"), { recursive: true });
    expect((await doctor(world)).warnings).toContainEqual(expect.stringContaining("which is gone"));
    expect(world.telegram.calls("getUpdates")).toEqual([]);
    expect((await world.scratch.run("tmux", ["-N", "list-sessions"])).code).toBe(1);
  });
});

test("beside a running daemon, doctor and status see what only it knows", async () => {
  await using world = await startWorld();
  const { telegram } = world;
  const agent = await world.startAgent("stand-in", { name: "billing" });
  await agent.says("First.");
  await agent.topic.waitFor("First.");
  const broken = async () => (await doctor(world)).broken;
  // The agent's window and its topic are still there for all that follows.
  expect((await doctor(world, {}, "--fix")).broken).toEqual([]);
  expect(telegram.refusals()).toEqual([]);

  const status = await world.cli(["status"], { env: { TELEGRAM_BOT_TOKEN: undefined } });
  expect(status.stdout).toMatch(/running \(pid \d+\)[^]*billing +claude +\w+ +topic \d+/);

  const { sessionId, transcript } = agent.conversation();
  const line = createLineWriter(sessionId, world.scratch.project)(claudeRecords.text("Long overdue."));
  const overdue = { ...JSON.parse(line), timestamp: new Date(Date.now() - 3_600_000).toISOString() };
  telegram.fail("sendMessage", { type: "page", status: 502 }, { times: Infinity });
  appendFileSync(transcript, `${JSON.stringify(overdue)}\n`);
  await expect.poll(broken).toEqual([expect.stringMatching(/^delivery: .*billing is 6\d min behind/)]);

  const description = "Conflict: terminated by other getUpdates request";
  telegram.fail("getUpdates", { type: "error", code: 409, description }, { times: Infinity });
  telegram.updates.conflict();
  await expect.poll(broken).toContainEqual(expect.stringContaining("Stop the other program"));

  await world.daemon.crash();
  await world.tmux.openWindow({ name: "notes" });
  expect(JSON.parse((await world.cli(["status", "--json"])).stdout)).toMatchObject({
    running: false,
    sessions: [
      { title: "billing", state: "alive", topics: [{ threadId: agent.topic.id }] },
      { title: "notes", state: "alive", topics: [] },
    ],
  });
  await agent.pane.closeWindow();
  expect((await world.cli(["status"])).stdout).toMatch(/notes +alive +no topic\n.*billing +dead +topic \d+/);
});
