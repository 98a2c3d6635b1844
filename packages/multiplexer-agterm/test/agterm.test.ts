import { createScratch, waitFor, type Scratch } from "@ccgram/agent-lab";
import { paneOf, probeProgram } from "@ccgram/backend-contract";
import {
  NotWrittenError,
  silentLogger as logger,
  type Multiplexer,
  type MultiplexerEvent,
} from "@ccgram/session-core/ports";
import { startAgterm, type AgtermStandIn } from "@ccgram/stand-ins";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createAgtermMultiplexer } from "../src/index.js";

let scratch: Scratch;
let agterm: AgtermStandIn;
let multiplexer: Multiplexer;

const connect = (workspaces?: string[], env = {}) =>
  createAgtermMultiplexer({
    env: { ...scratch.env, AGTERM_SOCKET: agterm.socketPath, ...env },
    workspaces,
    logger,
  });
const shell = () => ({ directory: scratch.project, name: "new", command: null, env: {}, tag: "t" });
const inNewWindow = (name: string) => agterm.model.addWorkspace(agterm.model.addWindow(), name);
const atDesk = (name: string, options = {}) =>
  agterm.open({ name, cwd: scratch.project, command: "", ...options });
const key = { type: "key", key: "y" } as const;

beforeEach(async () => {
  scratch = await createScratch();
  agterm = await startAgterm(scratch);
  multiplexer = connect();
});
afterEach(async () => {
  await multiplexer.stop();
  await scratch.close();
});

test("lists all open windows, adopts by workspace, and creates in a window that is not in front", async () => {
  const own = await atDesk("daemon");
  const behind = inNewWindow("Work");
  await atDesk("api", { workspace: behind });
  const adopted = async (workspaces?: string[]) =>
    (await connect(workspaces).list()).targets.filter(({ adoptable }) => adoptable).map(({ name }) => name);
  expect(await Promise.all([undefined, [" work "], ["*"], []].map(adopted))).toEqual([
    ["daemon"],
    ["api"],
    ["daemon", "api"],
    ["daemon", "api"],
  ]);
  expect((await connect([], { AGTERM_SESSION_ID: own.id.toLowerCase() }).inspect(own.id))?.hidden).toBe(true);

  await multiplexer.create({ ...shell(), workspaceId: behind.id });
  await connect(["work"]).create(shell());
  expect(behind.sessions.map(({ name }) => name)).toEqual(["api", "new", "new"]);
});

test("a closed window, a failed tree and an outage are not deaths", async () => {
  const front = await atDesk("front");
  const back = await atDesk("back", { workspace: inNewWindow("ccgram") });
  const window = agterm.model.windows[1]!;
  await multiplexer.list();

  agterm.intercept = (request, serve) =>
    request.args.window === window.id ? Promise.reject(new Error("busy")) : serve();
  expect(await multiplexer.list()).toMatchObject({ targets: [{ name: "front" }], problem: "agterm: busy" });
  await expect(multiplexer.inspect(back.id)).rejects.toThrow("busy");
  agterm.intercept = (_request, serve) => serve();

  window.open = false;
  expect([await multiplexer.isGone(back.id), await connect().isGone(back.id)]).toEqual([false, false]);
  await expect(multiplexer.close(back.id)).rejects.toThrow("closed agterm window");
  await agterm.model.close(front);
  expect(await multiplexer.isGone(front.id)).toBe(true);

  await agterm.goDown();
  expect(await multiplexer.isGone(front.id)).toBe(false);
  await expect(connect().start(() => {})).rejects.toThrow("agterm is not running");
  await expect(connect([], { PATH: scratch.home }).start(() => {})).rejects.toThrow(
    "agtermctl is not installed",
  );
});

test("a split has its own pane, status and hooks, and never falls back to the main pane", async () => {
  const session = await atDesk("pair");
  const program = await probeProgram(scratch, "codex");
  await (await agterm.model.openPane(session, "right")).write({ type: "text", text: `${program.command}\r` });
  await program.ready();
  const events: MultiplexerEvent[] = [];
  await multiplexer.start((event) => events.push(event));
  await waitFor("a status event", () => {
    agterm.setStatus(session, "active", "right");
    return events.some((event) => event.type === "activity" && event.target === session.id);
  });

  await expect
    .poll(async () => (await multiplexer.inspect(session.id))?.panes)
    .toMatchObject([
      { argv: null, shellName: "bash", state: null, active: false },
      { argv: expect.arrayContaining([process.execPath]), state: "working", active: true },
    ]);
  const split = paneOf((await multiplexer.inspect(session.id))!, 1);
  const variables = { AGTERM_SESSION_ID: session.id, AGTERM_PANE: "left" };
  expect(await multiplexer.paneOfHook!(variables, [{ target: "other", pane: "left" }, split])).toEqual(split);
  expect(await multiplexer.paneOfHook!(variables, [{ ...split, pane: "left" }, split])).toBeNull();
  expect(await multiplexer.paneOfHook!({ ...variables, TMUX_PANE: "%1" }, [split])).toBeNull();
  expect((await multiplexer.capture({ ...split, pane: "left" })).text).not.toContain("ready");
  await multiplexer.write(split, { type: "paste", text: "a\n\x1b[201~b" });
  await expect.poll(() => program.received()).toBe("\x1b[200~a\r[201~b\x1b[201~");
  await expect(multiplexer.write(split, { type: "key", key: "C-Space" })).rejects.toThrow("NUL");

  await session.left!.close();
  await expect(multiplexer.write(split, key)).rejects.toThrow(NotWrittenError);
  expect((await multiplexer.inspect(session.id))?.panes).toMatchObject([
    { id: "left", argv: expect.any(Array) },
  ]);
  expect(agterm.typed).toHaveLength(1);
});

test("waits for a new session's terminal, and closes the session if it cannot be used", async () => {
  agterm.displayAsleep = true;
  let looks = 0;
  agterm.intercept = async (request, serve) => {
    const [session] = agterm.model.sessions;
    if (request.cmd === "tree" && session && ++looks === 3) await agterm.model.openPane(session, "left");
    if (request.cmd === "session.type" && agterm.model.sessions.length > 1)
      throw new Error("session not realized");
    return serve();
  };
  await multiplexer.create({ ...shell(), command: "true", env: { EDITOR: "a b" } });
  expect(agterm.typed).toMatchObject([{ text: "export EDITOR='a b'; true\r" }]);

  agterm.displayAsleep = false;
  await expect(multiplexer.create({ ...shell(), command: "true" })).rejects.toThrow("not realized");
  expect(agterm.model.sessions).toHaveLength(1);
});

test("many calls at once stay within the app's backlog", async () => {
  const { id } = await atDesk("busy");
  agterm.intercept = async (_request, serve) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    return serve();
  };
  await Promise.all(Array.from({ length: 16 }, () => multiplexer.write({ target: id, pane: "left" }, key)));
  expect(agterm.typed).toHaveLength(16);
});

test("the stand-in is as strict as agtermctl", async () => {
  const { id } = await atDesk("only");
  const run = (...args: string[]) =>
    scratch.run("agtermctl", [...args, "--json", "--socket", agterm.socketPath], { input: "" });
  expect(await run("session", "rename", "-x")).toMatchObject({ code: 64, stdout: "" });
  expect(await run("session", "close", "--target", "zz")).toMatchObject({
    code: 1,
    stdout: '{"ok":false,"error":"no such session: zz"}\n',
  });
  expect((await run("session", "type", "--target", id.slice(0, 4).toLowerCase())).stdout).toContain(id);
  expect((await run("session", "type")).stdout).toContain(id);
  const unheeded = await scratch.run("agtermctl", ["tree", "--json"], {
    env: { AGTERM_SOCKET: agterm.socketPath },
  });
  expect(unheeded).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("Error: connect(") });
});
