import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { quote, waitFor } from "@ccgram/agent-lab";
import { createNodeClient } from "@ccgram/client/node";
import { CCGRAM, startWorld, type World } from "@ccgram/world";
import { expect, test } from "vitest";

const UNSET = { TELEGRAM_BOT_TOKEN: undefined, ALLOWED_USERS: undefined, CCGRAM_GROUP_ID: undefined };
const envFile = (world: World) => join(world.directory, ".env");

test("the wizard leads from a token to the real Claude Code's first reply", async () => {
  await using world = await startWorld({ agents: ["claude"], start: false, settings: UNSET });
  const { telegram, scratch, lab } = world;
  await scratch.write(envFile(world), "# mine\r\nCCGRAM_HIDE_THINKING=true\r\n");
  const group = telegram.createGroup({ kind: "group", title: "Work", bot: { status: "member" } });
  const command = `CCGRAM_TELEGRAM_API_URL=${telegram.url} ${quote(process.execPath)} ${quote(CCGRAM)} setup; echo "exit $?"`;
  const terminal = await world.tmux.openWindow({ name: "wizard", session: "desk", command });

  await terminal.waitFor("Bot token");
  await terminal.type("1:not-the-token");
  await terminal.waitFor("Telegram refused the bot token");
  await expect.poll(async () => (await terminal.screen()).match(/Bot token/g)?.length).toBe(2);
  await terminal.type(telegram.token);
  await terminal.waitFor("Waiting for Telegram");
  const screen = await terminal.screen();
  expect(screen).toMatch(/[▀▄█]{10}/);
  expect(screen).not.toContain(telegram.token);
  const code = /\?start=(\w+)/.exec(screen)?.[1];

  const stranger = telegram.addUser("Stranger");
  telegram.privateChat(stranger).general.say("/start 0123456789abcdef", { from: stranger });
  group.general.say(`/start@${telegram.bot.username} ${code}`);
  // The code is spent once its owner has sent it.
  telegram.privateChat(stranger).general.say(`/start ${code}`, { from: stranger });
  await terminal.waitFor('The group "Work" has no topics');
  await terminal.waitFor("not an administrator");
  const forum = group.migrate();
  forum.setBot({ status: "administrator" });

  await terminal.waitFor("Install hooks for Claude?");
  await terminal.keys("Enter");
  await forum.general.tap("Finish");
  await terminal.waitFor(/exit \d/);
  expect(await terminal.screen()).toContain("exit 0");
  expect(forum.general.texts()).toEqual([expect.stringContaining("ccgram is set up")]);
  expect(readFileSync(envFile(world), "utf8").split("\r\n")).toEqual([
    "# mine",
    "CCGRAM_HIDE_THINKING=true",
    `TELEGRAM_BOT_TOKEN=${telegram.token}`,
    `ALLOWED_USERS=${telegram.user.id}`,
    `CCGRAM_GROUP_ID=${forum.id}`,
    `CCGRAM_TELEGRAM_API_URL=${telegram.url}`,
    "",
  ]);
  expect(statSync(envFile(world)).mode & 0o777).toBe(0o600);

  await world.daemon.start({ CCGRAM_TELEGRAM_API_URL: undefined });
  await lab.launch("claude", { name: "first" });
  const topic = await forum.waitForTopic(/first/);
  topic.say(`Hello ${await lab.play("[[say:Ready when you are.]]")}`);
  await topic.waitFor("Ready when you are.");
  const doctor = await world.cli(["doctor"]);
  expect(doctor.stdout).toMatch(/✓ agents +Claude \d+\.\d+/);
  expect(doctor.stdout).not.toMatch(/[⚠✗]/);
});

test("set-up runs from flags, and again without taking a message or disturbing the daemon", async () => {
  await using world = await startWorld({ start: false, settings: UNSET });
  const { telegram, group, daemon } = world;
  expect(await world.cli(["setup"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no terminal"),
  });

  const flags = [
    "--token",
    telegram.token,
    "--allowed-users",
    `${telegram.user.id}`,
    "--group-id",
    `${group.id}`,
  ];
  group.setBot({ can_manage_topics: false });
  expect(await world.cli(["setup", ...flags])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Manage Topics"),
  });
  group.setBot({ can_manage_topics: true });
  expect(await world.cli(["setup", ...flags, "--hooks"])).toMatchObject({ code: 0 });
  expect(await world.cli(["hook", "--status"])).toMatchObject({ code: 0 });
  const saved = readFileSync(envFile(world), "utf8");
  expect(await world.cli(["setup"], { env: { CCGRAM_STATUS_MODE: "loud" } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("will not start. CCGRAM_STATUS_MODE"),
  });

  await daemon.start();
  const agent = await world.startAgent();
  expect(await world.cli(["setup"])).toMatchObject({ code: 0 });
  expect(readFileSync(envFile(world), "utf8")).toBe(saved);
  expect(await world.cli(["setup", "--pair"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Stop it"),
  });
  expect(telegram.refusals().filter((refusal) => refusal.includes("Conflict"))).toEqual([]);

  await daemon.stop();
  agent.topic.say("written while ccgram was down");
  const wizard = world.scratch.spawn(process.execPath, [CCGRAM, "setup", "--pair"]);
  let output = "";
  wizard.stdout.on("data", (text) => (output += text));
  const code = await waitFor("the link", () => /\?start=(\w+)\n/.exec(output)?.[1]);
  const partner = telegram.addUser("Partner");
  telegram.privateChat(partner).general.say(`/start ${code}`, { from: partner });
  await group.general.tap("Finish");
  await expect.poll(() => wizard.exitCode).toBe(0);
  expect(readFileSync(envFile(world), "utf8")).toBe(saved.replace(/^ALLOWED_USERS=.*/m, `$&,${partner.id}`));

  await daemon.start();
  await expect.poll(() => agent.prompts()).toEqual(["written while ccgram was down"]);
});

test("connecting Telegram leaves the console on for a browser that was paired before", async () => {
  await using world = await startWorld({ api: true, settings: UNSET });
  const { telegram, group, daemon } = world;
  const { code } = JSON.parse((await world.cli(["pair", "--json"])).stdout);
  await createNodeClient({ url: daemon.url }).pair(code, "Browser");

  const flags = ["--allowed-users", `${telegram.user.id}`, "--group-id", `${group.id}`];
  const env = { TELEGRAM_BOT_TOKEN: telegram.token, CCGRAM_API_PORT: undefined };
  expect((await world.cli(["setup", ...flags], { env })).stdout).toMatch(/Restart the running.*\nThen write/);
  expect(readFileSync(envFile(world), "utf8")).toMatch(/^CCGRAM_API_PORT=8765$/m);
});
