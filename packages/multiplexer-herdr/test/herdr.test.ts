import { existsSync } from "node:fs";
import { createConnection } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createScratch, waitFor, type Scratch } from "@ccgram/agent-lab";
import { paneOf, probeProgram, startProbe } from "@ccgram/backend-contract";
import {
  NotWrittenError,
  silentLogger,
  type Multiplexer,
  type MultiplexerEvent,
} from "@ccgram/session-core/ports";
import { startHerdr, type HerdrStandIn } from "@ccgram/stand-ins";
import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { createHerdrMultiplexer } from "../src/index.js";
import { schemaViolations } from "./schema.js";

let scratch: Scratch;
let herdr: HerdrStandIn;
let multiplexer: Multiplexer;
let events: MultiplexerEvent[];
const traffic: HerdrStandIn["traffic"] = { requests: [], replies: [] };

beforeEach(async () => {
  scratch = await createScratch();
  herdr = await startHerdr(scratch);
  multiplexer = createHerdrMultiplexer({
    env: { HERDR_SOCKET_PATH: herdr.socketPath },
    logger: silentLogger,
  });
  events = [];
  await multiplexer.start((event) => events.push(event));
});
afterEach(async () => {
  await multiplexer.stop();
  await scratch.close();
  traffic.requests.push(...herdr.traffic.requests);
  traffic.replies.push(...herdr.traffic.replies);
});
afterAll(() => {
  const planted = { id: "planted", method: "pane.get", params: {} };
  const violations = schemaViolations({ ...traffic, requests: [...traffic.requests, planted] });
  if (violations) expect(violations).toEqual([planted]);
});

type Pane = Awaited<ReturnType<HerdrStandIn["open"]>>;
const identify = (pane: Pane, value: string, agent = "claude") =>
  herdr.call("pane.report_agent_session", {
    pane_id: pane.id,
    source: `herdr:${agent}`,
    agent,
    agent_session_id: value,
    agent_session_path: value,
  });
const targetOf = async (value: string) =>
  (await multiplexer.list()).targets.find(({ panes }) => panes[0]?.conversation?.value === value)!;
const key = { type: "key", key: "y" } as const;

/** An agent that the user started at the desk. */
async function atDesk(
  value: string | null,
  { agent = "claude", label = "app", beside = undefined as Pane | undefined } = {},
) {
  const program = await probeProgram(scratch, agent);
  const pane = await herdr.open({
    label,
    cwd: scratch.project,
    command: program.command,
    ...(beside && { beside }),
  });
  await program.ready();
  if (value) await identify(pane, value, agent);
  return { ...program, pane, target: await targetOf(value ?? "") };
}

test("derives the original's targets byte for byte, and names each agent by its pane", async () => {
  const claude = await atDesk("11111111-2222-4333-8444-555555555555");
  const pi = await atDesk("/home/zoë/s.jsonl", { agent: "pi", beside: claude.pane });
  expect([claude.target, pi.target]).toMatchObject([
    {
      key: "herdr-session-v1-1fd95d93ec44451aa6d764025e355562e96c605f7c11335519e371a7a80121b7",
      name: "Claude ▸ app ▸ 1 ▸ pA",
    },
    {
      key: "herdr-session-v1-ef0aa07b88d11959caa41d23691ec1872590617368320a0bed2f9a976c449d64",
      name: "Pi ▸ app ▸ 1 ▸ pB",
    },
  ]);
  expect(JSON.stringify(claude.target)).not.toMatch(/term_|wA:/);
  expect((await atDesk("hidden", { label: "__scratch__" })).target.hidden).toBe(true);

  await expect(multiplexer.rename(pi.target.key, "mine")).rejects.toThrow("shares this Herdr tab");
  await multiplexer.close(pi.target.key);
  await multiplexer.rename(claude.target.key, "Claude ▸ app ▸ mine ▸ pA");
  expect((await multiplexer.inspect(claude.target.key))?.name).toBe("Claude ▸ app ▸ mine ▸ pA");
});

test("follows the same terminal and agent to a new identity and a new place, and nothing else", async () => {
  const { pane, target, received } = await atDesk("one");
  pane.session = undefined;
  expect((await multiplexer.list()).targets).toEqual([]);
  expect(await multiplexer.isGone(target.key)).toBe(false);
  await identify(pane, "two");
  await expect(multiplexer.write(paneOf(target), key)).rejects.toThrow(NotWrittenError);
  await identify(pane, "three");
  const next = await targetOf("three");
  expect(next.succeeds).toBe(target.key);

  const born = pane.id;
  await herdr.model.move(pane, "elsewhere");
  await multiplexer.write(paneOf(next), key);
  await expect.poll(received).toBe("y");
  expect(await multiplexer.paneOfHook!({ HERDR_PANE_ID: born }, [paneOf(next)])).toEqual(paneOf(next));

  await identify(pane, "four", "codex");
  expect((await targetOf("four")).succeeds).toBeUndefined();
  expect(await multiplexer.isGone(next.key)).toBe(true);
});

test("a pane that we created is reachable before its identity; others without one get advice", async () => {
  const probe = await startProbe({ scratch, multiplexer });
  await multiplexer.write(probe.pane, key);
  await expect.poll(() => probe.received()).toBe("y");
  expect(herdr.model.panes).toHaveLength(1);
  await identify(herdr.model.panes[0]!, "late");
  expect(await targetOf("late")).toMatchObject({ succeeds: probe.target.key, tag: probe.target.tag });
  await multiplexer.write(probe.pane, key);
  await expect.poll(() => probe.received()).toBe("yy");

  await atDesk(null, { agent: "agy" });
  await atDesk(null, { agent: "gemini" });
  expect(await multiplexer.list()).toMatchObject({
    targets: [{ succeeds: probe.target.key }],
    problem: null,
    advice: [
      expect.stringContaining("herdr integration install antigravity-cli"),
      expect.stringContaining("Gemini sessions no identity"),
    ],
  });
  const startable = ["claude", "codex", "pi", "antigravity", "gemini", "shell"].filter(
    (name) => !multiplexer.cannotStart!(name),
  );
  expect(startable).toEqual(["claude", "codex", "pi", "antigravity"]);
});

test("twins are quarantined alone, and a faulty listing proves no death", async () => {
  const [twin, sound] = [await atDesk("twin"), await atDesk("sound")];
  const second = await atDesk("twin");
  expect(await multiplexer.list()).toMatchObject({
    targets: [{ key: sound.target.key }],
    problem: expect.stringContaining("twice"),
  });
  await expect(multiplexer.write(paneOf(twin.target), key)).rejects.toThrow(NotWrittenError);
  expect(await multiplexer.isGone(twin.target.key)).toBe(false);
  await multiplexer.write(paneOf(sound.target), key);
  await expect.poll(() => sound.received()).toBe("y");
  await herdr.call("pane.close", { pane_id: second.pane.id });

  twin.pane.session!.value = "";
  expect((await multiplexer.list()).problem).toContain("could not be read");
  expect(await multiplexer.isGone(twin.target.key)).toBe(false);
  twin.pane.session!.value = "twin";
  herdr.intercept = (request, serve) =>
    request.method === "tab.list" ? Promise.reject(new Error("no tabs")) : serve();
  expect(await multiplexer.list()).toMatchObject({ targets: [{}, {}], problem: "Herdr: no tabs" });
});

test("reports a pane that closes after the guard, and refuses what Herdr would drop", async () => {
  const { pane, target } = await atDesk("one");
  await expect(
    multiplexer.write(paneOf(target), { type: "paste", text: "é".repeat(600_000) }),
  ).rejects.toThrow("1 MiB");
  await multiplexer.capture(paneOf(target), { scrollbackLines: 5000 });
  expect(herdr.traffic.requests.findLast(({ method }) => method === "pane.read")?.params).toMatchObject({
    format: "ansi",
    lines: 1000,
  });
  herdr.intercept = async (request, serve) => {
    if (request.method === "pane.send_keys") await herdr.call("pane.close", { pane_id: pane.id });
    return serve();
  };
  await expect(multiplexer.write(paneOf(target), key)).rejects.toThrow(
    "may have changed after it was checked",
  );
});

test("events give status and closings, and agents lost with the server get time to return", async () => {
  const [first, second] = [await atDesk("one"), await atDesk("two")];
  await waitFor("a subscription", () =>
    JSON.stringify(herdr.traffic.requests.findLast(({ method }) => method === "events.subscribe")).includes(
      second.pane.id,
    ),
  );
  events.length = 0;
  herdr.setStatus(first.pane, "blocked");
  await expect.poll(() => events).toContainEqual({ type: "activity", target: first.target.key });
  expect((await multiplexer.inspect(first.target.key))?.panes[0]?.state).toBe("blocked");

  events.length = 0;
  await herdr.call("workspace.close", { workspace_id: second.pane.tab.workspace.id });
  await expect.poll(() => events).toContainEqual({ type: "changed" });
  expect(await multiplexer.isGone(second.target.key)).toBe(true);

  events.length = 0;
  await herdr.goDown();
  await expect.poll(() => events).toContainEqual({ type: "changed" });
  await herdr.call("pane.close", { pane_id: first.pane.id });
  await herdr.comeBack();
  await waitFor("the stream", () => herdr.events.subscribers);
  expect(await multiplexer.isGone(first.target.key)).toBe(false);
  expect((await atDesk("one")).target.key).toBe(first.target.key);
});

test("makes a native worktree, and removes what a failed launch opened", async () => {
  await scratch.run("sh", ["-c", "git init && git add . && git commit -m first"]);
  const main = await startProbe({ scratch, multiplexer });
  const path = join(scratch.home, "trees/fix");
  const { pane } = await startProbe({ scratch, multiplexer }, { worktree: { branch: "ccg/fix", path } });
  expect(existsSync(join(path, "hello.txt"))).toBe(true);
  expect((await multiplexer.capture(pane)).text).toContain("editor=true");
  expect((await multiplexer.workspaces!()).map(({ directory }) => directory)).toEqual([
    scratch.project,
    path,
  ]);
  await expect(multiplexer.close(main.target.key)).rejects.toThrow("worktree workspaces");

  herdr.intercept = (request, serve) =>
    request.method === "pane.send_input" ? Promise.reject(new Error("full")) : serve();
  await expect(startProbe({ scratch, multiplexer })).rejects.toThrow("did not start");
  expect(herdr.model.workspaces).toHaveLength(2);
});

test("warns about a protocol outside 14 to 22, and goes on", async () => {
  const warned: unknown[] = [];
  for (herdr.protocol of [13, 14, 22, 23]) {
    const logger = { ...silentLogger, warn: (fields: object) => warned.push(fields) };
    const client = createHerdrMultiplexer({ env: scratch.env, logger });
    await client.start(() => {});
    await client.stop();
  }
  expect(warned).toEqual([{ protocol: 13 }, { protocol: 23 }]);
  const lost = createHerdrMultiplexer({ env: { PATH: scratch.home }, logger: silentLogger });
  await expect(lost.start(() => {})).rejects.toThrow("set HERDR_SOCKET_PATH");
});

test("the stand-in is as strict as Herdr", async () => {
  const { pane, received } = await atDesk("one");
  const raw = (line: string | Buffer) => {
    const socket = createConnection(herdr.socketPath);
    socket.write(line);
    return text(socket);
  };
  const ask = async (method: string, params: object) =>
    JSON.parse(await raw(`${JSON.stringify({ id: "a", method, params })}\n`));
  expect([await raw("\n"), await raw(Buffer.from([0xff, 10]))]).toEqual(["", ""]);
  expect(JSON.parse(await raw('{"id":"a","method":"ping"}\n'))).toMatchObject({
    id: "",
    error: { code: "invalid_request" },
  });
  expect(await ask("pane.send_keys", { pane_id: pane.id, keys: ["a", "C-d"] })).toMatchObject({
    error: { code: "invalid_key" },
  });
  const subscriptions = [{ type: "tab.closed" }, { type: "pane.agent_status_changed", pane_id: "w1:p1" }];
  expect(await ask("events.subscribe", { subscriptions })).toMatchObject({
    id: "a:sub:1:probe",
    error: { code: "pane_not_found" },
  });
  await ask("pane.send_keys", { pane_id: pane.id, keys: ["Ctrl+D"], extra: true });
  await expect.poll(received).toBe("\x04");
});
