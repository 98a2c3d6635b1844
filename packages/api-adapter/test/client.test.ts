// @ccgram/client against the real server, on the ticket path that a browser takes.
import { createClient, followSessions, type Connection } from "@ccgram/client";
import { createNodeClient } from "@ccgram/client/node";
import type { DurableFrame } from "@ccgram/protocol";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { numbered, publishedIn, startDesk, type Desk } from "./desk.js";

let desk: Desk;
let socket: WebSocket;
beforeAll(async () => {
  desk = await startDesk();
  vi.stubGlobal("WebSocket", function (url: string) {
    return (socket = new WebSocket(url));
  });
});
afterAll(() => desk.scratch.close());

test("it catches up exactly after a drop, reloads after a restart, and stops when revoked", async () => {
  await using api = await desk.serve();
  const events: DurableFrame[] = [];
  const states = new Set<Connection>();
  const live = followSessions(createClient({ url: api.url, token: api.phone.deviceToken }), {
    onEvent: (event) => events.push(event),
    onChange: () => states.add(live.connection),
  });
  onTestFinished(() => live.close());
  const titles = () => live.sessions.map(({ title }) => title);
  await expect.poll(titles).toEqual(["desk"]);
  expect(socket.url).not.toContain(api.phone.deviceToken);

  for (const [index, id] of numbered(90).entries()) {
    if (index % 30 === 10) socket.terminate();
    desk.publish(id);
    if (index % 30 === 29) await expect.poll(() => publishedIn(events)).toEqual(numbered(index + 1));
  }
  const added = await desk.openShell("added");
  await expect.poll(titles).toEqual(["desk", "added"]);

  await api.server.close();
  await added.pane.closeWindow();
  await expect.poll(() => desk.sessions.list({ refresh: true })).toHaveLength(1);
  const listen = [{ host: "127.0.0.1", port: Number(new URL(api.url).port) }];
  await using restarted = await desk.serve({ directory: api.directory, listen });
  live.reconnect();
  await expect.poll(titles).toEqual(["desk"]);

  let screen = "";
  let ended = false;
  live.watchTerminal({ sessionId: added.id, onFrame() {}, onEnd: () => (ended = true) });
  await expect.poll(() => ended).toBe(true);
  live.watchTerminal({ sessionId: desk.shell.id, onFrame: ({ ansi }) => (screen = ansi) });
  await expect.poll(() => screen).toContain("$");

  restarted.devices.revoke(api.phone.deviceId);
  await expect.poll(() => live.connection).toBe("unauthorized");
  expect([...states]).toEqual(["online", "offline", "unauthorized"]);
});

test("an action whose answer is lost is tried again, and typed once", async () => {
  await using api = await desk.serve();
  const faults = [
    () => Promise.reject(new Error("reset")),
    async () => new Response("Bad Gateway", { status: 502 }),
  ];
  const client = createClient({
    url: api.url,
    token: api.phone.deviceToken,
    fetch: (url, init) => fetch(url, init).then(faults.shift()),
  });
  const paste = async (text: string) =>
    client.act(await desk.shell.current(), { kind: "terminal.paste", data: { text } });
  expect(await paste("#once")).toMatchObject({ outcome: "sent" });
  expect(faults).toEqual([]);
  await paste("#end");
  expect(await desk.shell.pane.waitFor("#end")).toContain("$ #once#end");

  await api.server.close();
  const interrupt = client.act(
    await desk.shell.current(),
    { kind: "run.interrupt", data: {} },
    { retryForMs: 0 },
  );
  await expect(interrupt).rejects.toMatchObject({ code: "unreachable" });
});

test("a terminal attaches with a ticket and over the local socket, and is cut off when revoked", async () => {
  await using api = await desk.serve();
  const shell = await desk.openShell("typing");
  const browser = createClient({ url: api.url, token: api.phone.deviceToken });
  const owner = createNodeClient({ socketPath: api.server.socketPath });
  let output = "";
  const closes: unknown[] = [];
  const listener = {
    onSize() {},
    onData: (data: string) => (output += data),
    onClose: (error: unknown) => closes.push(error),
  };

  for (const [index, client] of [browser, owner].entries()) {
    (await client.attach(shell.id, "p0", listener)).write(`echo é-$((${index}+40))\r`);
    await expect.poll(() => output).toContain(`é-4${index}`);
  }
  await expect(browser.attach(shell.id, "p9", listener)).rejects.toMatchObject({ code: "not_found" });
  await owner.revoke(api.phone.deviceId);
  await expect.poll(() => closes).toMatchObject([{ code: "unauthorized" }]);
});

test("a connection that falls silent is given up after two heartbeats are missed, and resumed", async () => {
  await using api = await desk.serve();
  await desk.stopCore();
  const states: Connection[] = [];
  const events: DurableFrame[] = [];
  let changed = () => {};
  const next = () => new Promise<void>((resolve) => (changed = resolve));
  await api.phone.send("GET /v1/meta");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const stream = createNodeClient({ url: api.url, token: api.phone.deviceToken }).stream({
    onEvent: (event) => events.push(event),
    onConnection(state) {
      states.push(state);
      changed();
    },
  });
  onTestFinished(() => stream.close());
  await next();

  // The server's heartbeat is on the real clock, so to the client the line is dead.
  vi.advanceTimersByTime(49_000);
  expect(states).toEqual(["online"]);
  vi.advanceTimersByTime(1000);
  expect(states).toEqual(["online", "offline"]);
  vi.useRealTimers();
  desk.publish("missed");
  stream.reconnect();
  await expect.poll(() => publishedIn(events)).toEqual(["missed"]);
});
