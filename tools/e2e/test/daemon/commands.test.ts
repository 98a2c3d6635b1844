import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { claudeRecords, createLineWriter, quote } from "@ccgram/agent-lab";
import { Message } from "@ccgram/protocol";
import { CCGRAM, startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

describe("with no daemon", () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ start: false });
  });
  afterAll(() => world.close());

  test("every command has help with examples, whatever the settings are", async () => {
    const env = { CCGRAM_MULTIPLEXER: "wrong" };
    const { stdout } = await world.cli(["--help"], { env });
    const names =
      stdout
        .split("Commands:")[1]
        ?.split("Examples:")[0]
        ?.match(/(?<=^ {2})(?!help)\w+/gm) ?? [];
    expect(names).toEqual(expect.arrayContaining(["run", "setup", "doctor", "hook", "service"]));
    for (const name of names) {
      expect(await world.cli([name, "--help"], { env })).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(new RegExp(`Examples:[^]*ccgram`)),
      });
    }
    expect((await world.cli(["--version"], { env })).stdout).toMatch(/^ccgram \d+\.\d+\.\d+\n$/);
  });

  test.each([
    [["docter"], "Did you mean doctor?"],
    [["--status-mode", "loud"], "CCGRAM_STATUS_MODE in the command line must be system or user"],
    [["hook", "--install", "--provider", "nano"], "--provider must be one of claude"],
    [["transcript", "missing.jsonl"], "missing.jsonl is not a file"],
    [["service", "status"], "not installed"],
    [["--config-dir", "elsewhere", "service", "status"], "not installed"],
    [["service"], "install|uninstall|status"],
    [["start"], "`ccgram` runs the daemon"],
    [["topic", "mark", "@1"], "terminals are not marked here"],
  ])("ccgram %j fails with one line", async (args, cause) => {
    const { code, stderr } = await world.cli(args);
    expect({ code, lines: stderr.split("\n") }).toEqual({
      code: 1,
      lines: [expect.stringContaining(cause), ""],
    });
  });

  test("status starts no tmux server, and a wrong proxy is not gone round", async () => {
    expect((await world.cli(["status"])).stdout).toMatch(/not running[^]*Backend: +tmux\nSessions: +0/);
    expect((await world.scratch.run("tmux", ["-N", "list-sessions"])).code).toBe(1);
    expect(await world.cli(["status"], { env: { CCGRAM_MULTIPLEXER: "screen" } })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("CCGRAM_MULTIPLEXER"),
    });
    for (const command of ["setup", "doctor"]) {
      const { code, stdout, stderr } = await world.cli([command], { env: { HTTP_PROXY: "ftp://127.0.0.1" } });
      expect([code, stdout + stderr]).toEqual([
        1,
        expect.stringContaining("HTTP_PROXY in the environment must be"),
      ]);
    }
    expect(world.telegram.calls()).toEqual([]);
  });

  test("a tmux that was asked for and is missing ends the start with one line", async () => {
    const env = { CCGRAM_MULTIPLEXER: "tmux", PATH: world.scratch.project };
    expect(await world.cli([], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^ccgram: tmux is not installed.*\n$/),
    });
  });

  test("with no token, doctor uses the backend that only the folder's .env names", async () => {
    const file = await world.scratch.write(
      "apart/.env",
      "CCGRAM_MULTIPLEXER=herdr\nHERDR_SOCKET_PATH=~/none.sock\n",
    );
    const env = {
      CCGRAM_DIR: join(file, ".."),
      TELEGRAM_BOT_TOKEN: undefined,
      CCGRAM_MULTIPLEXER: undefined,
    };
    expect((await world.cli(["doctor"], { env })).stdout).toContain("start herdr");
    expect((await world.cli(["status"], { env })).stdout).toMatch(/herdr/i);
  });

  test("hooks are installed once, and removed without a trace", async () => {
    const mine = '{\n  "model": "opus"\n}\n';
    const file = await world.scratch.write(".claude/settings.json", mine);
    expect(await world.cli(["hook", "--status"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("✗ Stop"),
    });
    await world.cli(["hook", "--install"]);
    const installed = readFileSync(file, "utf8");
    await world.cli(["hook", "--install"]);
    expect(readFileSync(file, "utf8")).toBe(installed);
    expect(await world.cli(["hook", "--status"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("✓ Stop"),
    });
    await world.cli(["hook", "--uninstall"]);
    expect(readFileSync(file, "utf8")).toBe(mine);
  });

  test("an entry of the original is spooled, and never fails its agent", async () => {
    const input = '{"hook_event_name":"Stop","model":"gpt-6","permission_mode":"default"}';
    expect(await world.cli(["hook"], { input })).toMatchObject({ code: 0, stdout: "" });
    const spool = join(world.directory, "hooks/spool");
    expect(readdirSync(spool).map((name) => readFileSync(join(spool, name), "utf8"))).toEqual([
      expect.stringMatching(new RegExp(`^provider=claude$[^]*${input.slice(1, -1)}`, "m")),
    ]);
    const CCGRAM_DIR = join(world.scratch.project, "hello.txt");
    expect(await world.cli(["hook"], { input, env: { CCGRAM_DIR } })).toMatchObject({ code: 0, stdout: "" });
  });

  test("a transcript is shown as text or as messages", async () => {
    const records = [claudeRecords.prompt("Hello"), claudeRecords.text("Hi \u001b[31mthere")];
    const file = await world.scratch.write("talk.jsonl", records.map(createLineWriter("talk", "/")).join(""));
    expect((await world.cli(["transcript", file])).stdout).toMatch(
      /── user .*\nHello\n\n── agent .*\nHi there\n/,
    );
    const lines = (await world.cli(["transcript", file, "--provider", "claude", "--json"])).stdout
      .trim()
      .split("\n");
    expect(lines.map((line) => Message.parse(JSON.parse(line)).role)).toEqual(["user", "agent"]);
  });
});

test("the daemon goes through a proxy from its file, keeps that file out of its terminals, and says goodbye", async () => {
  await using world = await startWorld({ start: false, settings: { CCGRAM_LLM_API_KEY: "our-own-key" } });
  const { telegram, daemon, scratch } = world;
  const proxied: string[] = [];
  const proxy = createServer((incoming, response) => {
    proxied.push(incoming.url?.split("/").at(-1) ?? "");
    if (!incoming.url?.startsWith(`${telegram.url}/`)) return void response.writeHead(403).end();
    const { method, headers } = incoming;
    const onward = request(incoming.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => proxy.close().closeAllConnections());
  const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  await scratch.write(join(world.directory, ".env"), `http_proxy=${address}\nOPENAI_API_KEY=from-the-file\n`);

  await daemon.start({ CCGRAM_LOG_LEVEL: "debug" });
  expect(proxied).toContain("getUpdates");
  const inherited = await world.tmux.run("show-environment", "-g");
  expect(inherited).toContain(`HOME=${scratch.home}`);
  for (const secret of [telegram.token, "our-own-key", "from-the-file", address]) {
    expect(inherited + daemon.logs()).not.toContain(secret);
  }

  expect(await world.cli([])).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });
  expect(await daemon.stop("SIGINT")).toBe(0);
  expect(world.group.general.texts().filter((text) => text.includes("stopped"))).toEqual([
    expect.stringContaining("Ctrl-C"),
  ]);

  proxied.length = 0;
  await daemon.start({ NO_PROXY: "127.0.0.1" });
  expect(proxied).toEqual([]);
  await daemon.stop();
  expect(await world.cli([], { env: { TELEGRAM_BOT_TOKEN: "1:revoked" } })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\nccgram: Telegram refused the bot token.*\n$/),
  });
  const quiet = await world.cli([], { env: { TELEGRAM_BOT_TOKEN: "1:revoked", CCGRAM_LOG_LEVEL: "error" } });
  expect(quiet.stderr).toContain("refused the bot token");
  expect(quiet.stderr).not.toContain('"level":"info"');
});

test("with no settings and no tmux, the daemon serves the console on terminals of its own", async () => {
  await using world = await startWorld({
    start: false,
    api: true,
    settings: { TELEGRAM_BOT_TOKEN: undefined },
  });
  await world.daemon.start({ PATH: world.scratch.project });
  await expect.poll(() => world.daemon.logs()).toContain(`${world.daemon.url}/#pair=`);
  expect(world.daemon.logs()).toMatch(/is running on pty[^]*terminals end when ccgram stops/);
  expect(world.telegram.calls()).toEqual([]);
});

test("in a terminal the log is readable, and Ctrl-C asks before it ends an agent at work", async () => {
  await using world = await startWorld({ start: false });
  const command = `CCGRAM_MULTIPLEXER=pty CCGRAM_API_PORT=0 ${quote(process.execPath)} ${quote(CCGRAM)}; echo "exit $?"`;
  const terminal = await world.tmux.openWindow({ name: "daemon", command });
  await terminal.waitFor(/^\d\d:\d\d:\d\d info +ccgram \S+ is running on pty/m);
  await world.client.create({ provider: "claude", directory: world.scratch.project });
  await (await world.standIns.next()).works();
  await expect.poll(async () => (await world.client.sessions())[0]?.status.state).toBe("working");

  await terminal.keys("C-c");
  await terminal.waitFor("Stopping ends the work in project");
  expect(await world.client.sessions()).toHaveLength(1);
  await terminal.keys("C-c");
  await terminal.waitFor("exit 0");
});

test("a service is a systemd unit that holds no secret and spares tmux", async () => {
  await using world = await startWorld({ start: false });
  const { scratch, directory, telegram } = world;
  const calls = join(scratch.root, "calls");
  await scratch.addScript("systemctl", `echo "$*" >> ${calls}; [ "$2" != show ] || echo active`);
  const service = (action: string) => world.cli(["service", action]);
  expect(await world.cli(["service", "install"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("would not see"),
  });

  await scratch.write(join(directory, ".env"), `TELEGRAM_BOT_TOKEN=${telegram.token}`);
  await world.daemon.start();
  expect(await service("install")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already running"),
  });
  await world.daemon.stop();
  expect(await service("install")).toMatchObject({ code: 0 });
  const file = join(scratch.home, ".config/systemd/user/ccgram.service");
  const unit = readFileSync(file, "utf8");
  expect(unit).not.toContain(telegram.token);
  expect(unit.split("\n")).toEqual(
    expect.arrayContaining([
      `ExecStart="${process.execPath}" "${CCGRAM}" "run" "--supervised" "--config-dir" "${directory}"`,
      `Environment="PATH=${scratch.env.PATH}"`,
      `Environment="TMUX_TMPDIR=${scratch.root}"`,
      "KillMode=process",
    ]),
  );
  expect(await service("status")).toMatchObject({ code: 0 });
  expect((await world.cli(["doctor"])).stdout).toContain("Its service has stopped");
  expect(await service("uninstall")).toMatchObject({ code: 0 });
  expect(existsSync(file)).toBe(false);
  expect(readFileSync(calls, "utf8").match(/(?<=^--user )\S+/gm)).toEqual([
    "daemon-reload",
    "enable",
    "restart",
    "show",
    "disable",
  ]);
});
