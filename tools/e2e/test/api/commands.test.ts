import { existsSync } from "node:fs";
import { createNodeClient } from "@ccgram/client/node";
import { Message, Session } from "@ccgram/protocol";
import { CCGRAM, startWorld } from "@ccgram/world";
import { once } from "node:events";
import { expect, test } from "vitest";

const failure = (text: string) => ({ code: 1, stderr: expect.stringContaining(text) });

test("pair and devices work with or without a running daemon", async () => {
  await using world = await startWorld({
    api: true,
    start: false,
    settings: { TELEGRAM_BOT_TOKEN: undefined },
  });
  const cli = (...args: string[]) => world.cli(args);
  const bad = [
    "http://mac.example",
    "mac.example",
    "https://me@mac.example",
    "https://mac.example/a",
    "https://mac.example?a",
  ];
  for (const url of bad) expect(await cli("pair", "--url", url), url).toMatchObject(failure("--url must"));
  expect(await cli("sessions")).toMatchObject(failure("No daemon answers"));
  expect(existsSync(world.directory)).toBe(false);

  const { stdout } = await cli("pair", "--url", "https://mac.example/");
  const [line, firstRowOfCode] = stdout.split("\n");
  expect(line).toMatch(
    /^\{"protocol":"ccgram\/1","url":"https:\/\/mac.example","code":"[\w-]{43}","fingerprint":"[0-9a-f]{64}"\}$/,
  );
  expect(firstRowOfCode).toMatch(/^[█▀▄ ]{30,}$/);
  expect(stdout).toContain(`https://mac.example/#pair=${JSON.parse(line!).code}`);

  await world.daemon.start();
  const { url } = world.daemon;
  const [, code] = new RegExp(`^${url}/#pair=(.+)$`, "m").exec((await cli("pair")).stdout)!;
  const { deviceId } = await createNodeClient({ url }).pair(code!, "Browser");
  expect(JSON.parse((await cli("devices", "list")).stdout)).toMatchObject([
    { id: deviceId, name: "Browser" },
  ]);
  expect(await cli("devices", "revoke", "d_nobody")).toMatchObject(failure("No device has the id d_nobody"));
});

test("sessions, send and tail reach a daemon that has no port", async () => {
  await using world = await startWorld();
  const agent = await world.startAgent("stand-in", { name: "api" });
  await Promise.all(["twin", "twin"].map((name) => world.standIns.launchIdle(name)));
  await expect.poll(() => world.client.sessions()).toHaveLength(3);

  expect((await world.cli(["sessions"])).stdout).toMatch(/^ID +STATE.*^\w{6} +\w+ +claude +api /ms);
  expect(Session.array().parse(JSON.parse((await world.cli(["sessions", "--json"])).stdout))).toHaveLength(3);
  expect(await world.cli(["pair", "--url", "https://mac.example"])).toMatchObject(failure("no web address"));
  expect(await world.cli(["send", "twin", "hello"])).toMatchObject(failure('2 sessions are called "twin"'));
  expect(await world.cli(["send", "ap", "hello"])).toMatchObject(failure('No session is called "ap"'));

  expect(await world.cli(["send", "API", "first [[say:One.]]", "--wait"])).toMatchObject({
    code: 0,
    stdout: "One.\n",
  });
  const tail = world.scratch.spawn(process.execPath, [CCGRAM, "tail", "api", "-n", "1"]);
  const tailEnded = once(tail, "close");
  let tailed = "";
  tail.stdout.on("data", (text) => (tailed += text));
  await expect.poll(() => tailed).toBe("agent: One.\n");

  const piped = await world.cli(["send", "api", "-", "--json"], { input: "two\r\nlines [[quiet]]\r\n" });
  expect(JSON.parse(piped.stdout)).toMatchObject({ outcome: "sent" });
  await expect.poll(() => agent.prompts()).toEqual(["first [[say:One.]]", "two\nlines [[quiet]]"]);
  await world.daemon.stop();
  await agent.says("Meanwhile.");
  await agent.says("Plain \u001b[31mtext\u0007.");
  await world.daemon.start();
  await expect
    .poll(() => tailed)
    .toBe("agent: One.\nuser: two\nlines [[quiet]]\nagent: Meanwhile.\nagent: Plain text.\n");
  const latest = await world.cli(["tail", "api", "-n", "1", "--no-follow", "--json"]);
  expect(Message.parse(JSON.parse(latest.stdout)).role).toBe("agent");

  const asked = await world.cli(["send", "api", "go [[shell:rm -r build]]", "--wait", "--json"]);
  expect([asked.code, JSON.parse(asked.stdout).request?.kind]).toEqual([3, "permission"]);
  expect(await world.cli(["send", "api", "1"])).toMatchObject({ code: 1 });
  expect(agent.decisions()).toEqual([]);

  await agent.pane.closeWindow();
  expect(await tailEnded).toEqual([0, null]);
});

test("send --wait prints the answer to its own prompt alone, and fails if the agent drops it", async () => {
  await using world = await startWorld();
  const agent = await world.startAgent("stand-in", { name: "api" });
  const waiting = world.cli(["send", "api", "mine [[work]]", "--wait"]);
  await expect.poll(() => agent.prompts()).toHaveLength(1);
  agent.topic.say("theirs [[say:For them.]]");
  await expect.poll(() => agent.prompts()).toHaveLength(2);
  await agent.says("For me.");
  expect(await waiting).toMatchObject({ code: 0, stdout: "For me.\n" });
  await agent.topic.waitFor("For them.");

  expect(await world.cli(["send", "api", "lost [[drop]]", "--wait"])).toMatchObject(
    failure("transcript lacks it"),
  );
});
