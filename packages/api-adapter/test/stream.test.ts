import { once } from "node:events";
import { AttachFrame } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { numbered, publishedIn, startDesk, type Desk } from "./desk.js";

let desk: Desk;
beforeAll(async () => void (desk = await startDesk()));
afterAll(() => desk.scratch.close());
afterEach(() => void vi.useRealTimers());

const serve = () => desk.serve({ sessions: desk.publishedOnly });
const OTHER_SESSION = `s_${"0".repeat(26)}`;
const HELLO = JSON.stringify({ type: "hello", data: { protocol: "ccgram/1" } });

test("a resumed stream has every event once, also those between its upgrade and its hello", async () => {
  await using api = await serve();
  const first = await api.phone.stream();
  expect(first.welcome.resumed).toBe(false);
  first.ws.terminate();
  // More than a connection's queue holds.
  for (const id of numbered(600)) desk.publish(id);

  const second = await api.phone.socket();
  desk.publish("before hello");
  second.say("hello", { protocol: "ccgram/1", resume: first.welcome });
  await expect.poll(() => publishedIn(second.frames)).toHaveLength(601);
  desk.publish("live");
  await expect.poll(() => publishedIn(second.frames)).toEqual([...numbered(600), "before hello", "live"]);
  expect(second.frames[0]).toMatchObject({ type: "welcome", data: { resumed: true } });
  const seqs = second.frames.flatMap((frame) => ("seq" in frame ? [frame.seq] : []));
  expect(seqs).toEqual(seqs.map((_, index) => first.welcome.seq + 1 + index));
});

test("a cursor that cannot be served exactly does not resume", async () => {
  await using api = await serve();
  const { epoch, seq } = (await api.phone.stream()).welcome;
  const resumes = async (cursor: { epoch: string; seq: number }) =>
    (await api.phone.stream(cursor)).welcome.resumed;
  const now = async () => (await api.phone.stream()).welcome;
  expect(await resumes({ epoch, seq })).toBe(true);
  expect(await resumes({ epoch: "e_other", seq })).toBe(false);
  expect(await resumes({ epoch, seq: -1 })).toBe(false);
  expect(await resumes({ epoch, seq: seq + 5000 })).toBe(false);

  for (const id of numbered(1001)) desk.publish(id);
  expect(await resumes({ epoch, seq })).toBe(false);

  const beforeLarge = await now();
  desk.publish("large", { text: "x".repeat(17 * 1024 * 1024) });
  expect(await resumes(beforeLarge)).toBe(false);

  const beforeOld = await now();
  desk.publish("old");
  const afterOld = await now();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 600_001 });
  expect([await resumes(beforeOld), await resumes(afterOld)]).toEqual([false, true]);
});

test("subscribe filters by session", async () => {
  await using api = await serve();
  const stream = await api.phone.stream();
  for (const sessionIds of [[OTHER_SESSION, "unknown"], "*"]) {
    stream.say("subscribe", { sessionIds });
    await stream.roundTrip();
    desk.publish("desk");
    desk.publish("other", { sessionId: OTHER_SESSION });
  }
  await stream.roundTrip();
  expect(publishedIn(stream.frames)).toEqual(["other", "desk", "other"]);
});

test.each([
  ["bad JSON", ["{"], "1008 invalid_request"],
  ["a frame before hello", ['{"type":"terminal.unwatch","data":{}}'], "1008 invalid_request"],
  ["another protocol", [HELLO.replace("/1", "/2")], "1008 invalid_request"],
  ["a second hello", [HELLO, HELLO], "1008 invalid_request"],
  ["an unknown frame", [HELLO, '{"type":"dance","data":{}}'], "1008 invalid_request"],
  [
    "a fast watch",
    [HELLO, '{"type":"terminal.watch","data":{"sessionId":"s","intervalMs":499}}'],
    "1008 invalid_request",
  ],
  ["a binary frame", [HELLO, Buffer.from('{"type":"terminal.unwatch","data":{}}')], "1008 invalid_request"],
  ["an oversized frame", [HELLO, " ".repeat(131_073)], "1009"],
  [
    "watching no session",
    [HELLO, '{"type":"terminal.watch","data":{"sessionId":"s"}}'],
    "1011 backend_unavailable",
  ],
])("%s closes the stream", async (_, frames, expected) => {
  await using api = await serve();
  const socket = await api.phone.socket();
  for (const frame of frames) socket.ws.send(frame);
  expect(await socket.closed).toBe(expected);
});

test("a client that stops reading is told to resync, and holds up no other", async () => {
  await using api = await serve();
  const [slow, fast] = [await api.phone.stream(), await api.phone.stream()];
  slow.ws.pause();
  // 40 MB, well past the kernel's buffers and the queue.
  const text = "x".repeat(50_000);
  for (const [index, id] of numbered(800).entries()) {
    desk.publish(id, { text });
    if (index % 20 === 0) await fast.roundTrip();
  }
  await expect.poll(() => publishedIn(fast.frames)).toEqual(numbered(800));
  slow.ws.resume();
  expect(await slow.closed).toBe("4009 resync_required");
  const received = publishedIn(slow.frames);
  expect(received).toEqual(numbered(received.length));
});

test("a device has at most 64 sockets", async () => {
  await using api = await serve();
  await Promise.all(numbered(64).map(() => api.phone.stream()));
  await expect(api.phone.socket()).rejects.toThrow("429");
  expect((await api.pair("Tablet").stream()).welcome.resumed).toBe(false);
});

test("a watched terminal is sent at once, and again only when it changes", async () => {
  await using api = await serve();
  const stream = await api.phone.stream();
  const screens = () =>
    stream.frames.flatMap((frame) => (frame.type === "terminal.frame" ? [frame.data.ansi] : []));
  stream.say("terminal.watch", { sessionId: desk.shell.id, intervalMs: 500 });
  await expect.poll(screens).toHaveLength(1);
  await desk.shell.pane.type("sleep 1.2; echo watched-$((6*7))");
  await expect.poll(() => screens().at(-1)).toContain("watched-42");
  expect(new Set(screens()).size).toBe(screens().length);
});

test("an attached terminal takes keys, ends with its window, and refuses what is not there", async () => {
  await using api = await serve();
  const shell = await desk.openShell("attached");
  const attach = (path: string) => api.phone.socket(`/v1/sessions/${path}`, { schema: AttachFrame });
  const viewer = await attach(`${shell.id}/attach`);
  await expect
    .poll(() => viewer.frames[0])
    .toMatchObject({ type: "size", data: { cols: Number(await shell.pane.format("#{pane_width}")) } });
  viewer.say("input", "echo typed-$((6*7))\r");
  await shell.pane.waitFor("typed-42");
  await expect
    .poll(() => viewer.frames.map(({ data }) => (typeof data === "string" ? data : "")).join(""))
    .toContain("typed-42");

  const refused = await attach(`${shell.id}/attach?pane=p9`);
  expect(await refused.closed).toBe("1011 backend_unavailable");
  expect(refused.frames).toMatchObject([{ type: "error", data: { code: "not_found" } }]);
  await shell.pane.closeWindow();
  expect(await viewer.closed).toBe("1000 terminal_closed");
});

test("a viewer that stops reading is dropped, and its terminal is released", async () => {
  let draw = (_data: string) => {};
  let released = false;
  const attach: Sessions["attach"] = async (id, pane, listener) => {
    const viewer = await desk.sessions.attach(id, pane, listener);
    draw = (data) => listener.onData(data);
    const close = () => {
      released = true;
      viewer.close();
    };
    return { rows: viewer.rows, cols: viewer.cols, write: (data) => viewer.write(data), close };
  };
  await using api = await desk.serve({ sessions: { ...desk.sessions, attach } });
  const viewer = await api.phone.socket(`/v1/sessions/${desk.shell.id}/attach`, { schema: AttachFrame });
  await expect.poll(() => viewer.frames[0]?.type).toBe("size");
  viewer.ws.pause();
  for (let chunks = 0; chunks < 800; chunks++) draw("x".repeat(50_000));
  expect(released).toBe(true);
  viewer.ws.resume();
  expect(await viewer.closed).toBe("4009 resync_required");
});

describe("as time passes", () => {
  // These replace the process's timers, which a running core would share.
  beforeAll(() => desk.stopCore());

  test("ten minutes after the last client it stops following, and no cursor resumes across that", async () => {
    await using api = await serve();
    const leaving = api.pair("Leaving");
    const { welcome } = await leaving.stream();
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    await api.phone.send(`DELETE /v1/devices/${leaving.deviceId}`);
    expect(desk.subscribers()).toBe(1);
    vi.advanceTimersByTime(600_000);
    vi.useRealTimers();
    expect(desk.subscribers()).toBe(0);
    expect((await api.phone.stream(welcome)).welcome.resumed).toBe(false);
  });

  test("a silent client is closed, a dead one dropped, and a live one hears heartbeats until shutdown", async () => {
    await using api = await serve();
    await api.phone.send("GET /v1/meta");
    vi.useFakeTimers({ toFake: ["setTimeout", "setInterval", "clearTimeout", "clearInterval"] });
    const silent = await api.phone.socket();
    const dead = await api.phone.stream(undefined, { autoPong: false });
    const live = await api.phone.socket();
    live.say("hello", { protocol: "ccgram/1", heartbeat: true });
    await live.roundTrip();
    vi.advanceTimersByTime(10_000);
    expect(await silent.closed).toBe("1008 invalid_request");
    for (const ms of [10_000, 20_000]) {
      vi.advanceTimersByTime(ms);
      await once(live.ws, "ping");
      await live.roundTrip();
    }
    vi.useRealTimers();
    expect(await dead.closed).toBe("1006");
    expect(live.frames.filter(({ type }) => type === "heartbeat")).toHaveLength(2);
    await api.server.close();
    expect(await live.closed).toBe("1001 server_shutdown");
  });
});
