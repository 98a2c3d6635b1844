// Through @ccgram/client where a route succeeds, and on the wire where it refuses.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdir, readFile, stat } from "node:fs/promises";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { createClient } from "@ccgram/client";
import type { ActionIntent, ActionResult } from "@ccgram/protocol";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { startDesk, type Desk } from "./desk.js";
import { checkResponse, wire } from "./wire.js";

let desk: Desk;
beforeAll(async () => void (desk = await startDesk()));
afterAll(() => desk.scratch.close());
afterEach(() => void vi.useRealTimers());

const checkedClient = (api: Awaited<ReturnType<Desk["serve"]>>) =>
  createClient({
    url: api.url,
    token: api.phone.deviceToken,
    async fetch(url, init) {
      const response = await fetch(url, init);
      checkResponse(init.method, url, response.status, await response.clone().text());
      return response;
    },
  });

test("a client finds a project, starts a shell in it, runs a command, reviews the change and closes it", async () => {
  await using api = await desk.serve();
  const client = checkedClient(api);
  const { scratch } = desk;
  await scratch.run("sh", ["-c", "git init -q && git add . && git commit -qm first"]);
  expect((await client.host()).backend.name).toBe("tmux");
  expect((await client.folders("~")).folders).toContainEqual(expect.objectContaining({ name: "project" }));
  expect(await client.projects("~/project")).toEqual([scratch.project]);
  expect(await client.repository(scratch.project)).toMatchObject({ branch: "main", dirty: false });
  expect(await client.repository(scratch.bin)).toBeNull();
  expect([await client.workspaces(), await client.conversations()]).toEqual([[], []]);

  for (const directory of ["~/project", "~"])
    await expect(client.create({ directory, provider: "shell", branch: "a..b" })).rejects.toMatchObject({
      code: "invalid_request",
      message: expect.stringContaining("not a valid branch name"),
    });
  const { id } = await client.create({ directory: "~/project", provider: "shell", branch: "unused" });
  await expect
    .poll(() => client.session(id))
    .toMatchObject({
      gitBranch: "main",
      capabilities: expect.arrayContaining(["shell.run"]),
      shell: { marked: true },
    });
  // A shell's binding changes with each program that it runs. A conflict typed nothing, so it is tried again.
  const act = async (intent: ActionIntent): Promise<ActionResult> =>
    client
      .act(await client.session(id), intent)
      .catch((error) => (error.code === "binding_conflict" ? act(intent) : Promise.reject(error)));
  const run = await act({
    kind: "shell.run",
    data: { command: "echo added-$((6*7)) | tee -a hello.txt" },
  });
  expect(await client.receipt(run.actionId)).toMatchObject({ result: { outcome: "sent" } });
  await expect.poll(async () => (await client.terminal(id)).ansi).toContain("added-42");
  await expect.poll(async () => (await client.file(id, "hello.txt")).text()).toContain("added-42");
  expect(await client.history(id)).toMatchObject({ prevCursor: null, historyLimit: "scrollback" });
  expect((await client.search(id, { q: "absent" })).matches).toEqual([]);
  expect(await client.commands(id)).toEqual([]);

  const changes = await client.changes(id, "tree");
  expect(changes.files).toMatchObject([{ path: "hello.txt", added: 1 }]);
  expect((await client.patch(id, changes.revision, "hello.txt")).text).toContain("+added-42");
  expect((await client.files(id)).entries).toMatchObject([{ path: "hello.txt" }]);
  expect((await client.files(id, { q: "*.md" })).entries).toEqual([]);
  await expect(client.file(id, "../.bashrc")).rejects.toMatchObject({ code: "invalid_request" });

  await act({ kind: "session.close", data: {} });
  await expect.poll(async () => (await api.phone.send(`GET /v1/sessions/${id}`)).brief).toBe("404 not_found");
  expect((await client.session(id)).status.state).toBe("dead");
  expect(await client.relaunch(id, { from: { type: "fresh" } })).toMatchObject({ id });
  await client.keepShell(id);
  expect(await client.sessions()).toContainEqual(expect.objectContaining({ id }));
});

test("an action id types once and replays its answer, refusals included", async () => {
  await using api = await desk.serve();
  const { bindingVersion } = await desk.shell.current();
  const act = (json: object) => api.phone.send(`POST /v1/sessions/${desk.shell.id}/actions`, { json });
  const paste = {
    id: randomUUID().toUpperCase(),
    bindingVersion,
    kind: "terminal.paste",
    data: { text: "#once" },
  };

  expect((await act({ ...paste, data: {} })).brief).toBe("400 invalid_request");
  const answers = await Promise.all([act(paste), act(paste), act({ ...paste, id: paste.id.toLowerCase() })]);
  for (const { json } of answers) {
    expect(json).toEqual({ actionId: paste.id.toLowerCase(), outcome: "sent", error: null, data: null });
  }
  expect((await act({ ...paste, id: randomUUID(), data: { text: "\x1b" } })).brief).toBe(
    "400 invalid_request",
  );
  expect((await act({ ...paste, data: { text: "#twice" } })).brief).toBe("400 invalid_request");

  const stale = { ...paste, id: randomUUID(), bindingVersion: bindingVersion + 7 };
  const conflict = await act(stale);
  expect([conflict.brief, conflict.json.error.details.id]).toEqual(["409 binding_conflict", desk.shell.id]);
  expect((await act(stale)).json).toEqual(conflict.json);
  expect((await api.phone.send(`GET /v1/actions/${stale.id}`)).json.result.outcome).toBe("rejected");
  expect((await act({ ...paste, id: randomUUID(), kind: "message.send" })).brief).toBe(
    "422 unsupported_action",
  );

  await act({ ...paste, id: randomUUID(), data: { text: "#end" } });
  expect(await desk.shell.pane.waitFor("#end")).toContain("$ #once#end");
});

test("null stands for an absent field, and an offer of HTTP/2 is passed over", async () => {
  await using api = await desk.serve();
  const { bindingVersion } = await desk.shell.current();
  const headers = { Connection: "Upgrade, HTTP2-Settings", Upgrade: "h2c", "HTTP2-Settings": "AAMAAABk" };
  const act = (kind: string, data: object) =>
    api.phone.send(`POST /v1/sessions/${desk.shell.id}/actions`, {
      json: { id: randomUUID(), bindingVersion, kind, data },
      headers,
    });
  expect((await api.phone.send("GET /v1/meta", { headers })).json.protocol).toBe("ccgram/1");
  expect((await act("request.respond", { requestId: "r_1", optionId: "1", answer: null })).brief).toBe(
    "409 request_closed",
  );
  expect((await act("message.send", { text: "a", files: null, dismissRequest: null })).status).toBe(422);
  expect((await act("message.send", { text: null })).status).toBe(400);
  expect((await act("terminal.key", { keys: ["a", null] })).status).toBe(400);

  const stream = await api.phone.stream();
  stream.say("terminal.watch", { sessionId: desk.shell.id, pane: null, intervalMs: null });
  await expect.poll(() => stream.frames.map(({ type }) => type)).toContain("terminal.frame");
});

test("two listeners share devices and one stream, and each knows its own Host", async () => {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const free = (probe.address() as AddressInfo).port;
  await once(probe.close(), "close");
  const listen = [free, 0].map((port) => ({ host: "127.0.0.1", port }));
  await using api = await desk.serve({ listen, publicUrl: "https://app.example.net" });
  const second = wire(api.server.urls[1]!, api.phone.deviceToken);
  const asHost = (Host: string) => second.send("GET /v1/meta", { headers: { Host } });
  expect((await asHost(new URL(api.url).host)).status).toBe(400);
  const { headers } = await asHost("app.example.net");
  const { welcome } = await api.phone.stream();
  expect(headers["x-ccgram-epoch"]).toBe(welcome.epoch);

  const socket = await second.socket("/v1/stream", { headers: { Host: "app.example.net" } });
  socket.say("hello", { protocol: "ccgram/1", resume: welcome });
  await socket.roundTrip();
  expect(socket.frames[0]?.data).toMatchObject({ resumed: true });
  await api.phone.send(`DELETE /v1/devices/${api.phone.deviceId}`);
  expect(await socket.closed).toBe("4401 unauthorized");
});

test("bad input is refused with its cause", async () => {
  await using api = await desk.serve();
  const { send } = api.phone;
  const session = `/v1/sessions/${desk.shell.id}`;
  const shell = { directory: desk.scratch.project, provider: "shell" };
  const asJson = { "Content-Type": "application/json; charset=utf-8" };
  const padded = JSON.stringify(shell).padEnd(131_073);
  const cases: [string, Parameters<typeof send>[1], RegExp][] = [
    ["POST /v1/sessions", { body: JSON.stringify(shell) }, /^400 .*Content-Type/],
    ["POST /v1/sessions", { body: "{", headers: asJson }, /^400 .*JSON/],
    ["POST /v1/sessions", { body: Buffer.from([34, 255, 34]), headers: asJson }, /^400 .*UTF-8/],
    ["POST /v1/sessions", { body: padded, headers: asJson }, /^400 .*131072/],
    [
      "POST /v1/sessions",
      { body: padded, headers: { ...asJson, "Transfer-Encoding": "chunked" } },
      /^400 .*131072/,
    ],
    ["POST /v1/sessions", { json: [] }, /^400 .*object/],
    ["POST /v1/sessions", { json: { ...shell, worktree: "yes" } }, /^400 .*worktree/],
    ["POST /v1/sessions", { json: { ...shell, provider: "nobody" } }, /^400 /],
    ["POST /v1/sessions", { json: { ...shell, provider: "antigravity" } }, /^503 /],
    ["POST /v1/sessions", { json: { ...shell, directory: "relative" } }, /^400 /],
    ["POST /v1/sessions", { json: { ...shell, mode: "yolo" } }, /^422 .*normal/],
    [`GET ${session}/history?limit=0`, {}, /^400 .*limit/],
    [`GET ${session}/history?limit=201`, {}, /^400 .*limit/],
    [`GET ${session}/history?limit=1.5`, {}, /^400 .*limit/],
    [`GET ${session}/history?before=nonsense`, {}, /^400 /],
    [`GET ${session}/history?conversation=other`, {}, /^404 /],
    [`GET ${session}/terminal?pane=p9`, {}, /^404 /],
    ["GET /v1/sessions/s_unknown/history", {}, /^404 /],
    [`GET /v1/actions/${randomUUID()}`, {}, /^404 /],
    [`PUT /v1/devices/${api.phone.deviceId}/push`, {}, /^422 /],
    ["POST /v1/mini-app/sign-in", { json: { initData: "a=b" } }, /^401 .*not turned on/],
  ];
  for (const [line, sending, expected] of cases) {
    const { status, json } = await send(line, sending);
    expect.soft(`${status} ${json?.error?.message}`, line).toMatch(expected);
  }
});

test("an upload is private, comes back as an attachment, and expires after 30 days", async () => {
  await using api = await desk.serve();
  const client = checkedClient(api);
  const folder = join(api.directory, "api-uploads");
  const upload = await client.upload(
    new Blob(["<script>"], { type: "text/html; charset=utf-8" }),
    "отчёт 1.HTML",
  );
  expect(upload).toMatchObject({ name: "отчёт 1.HTML", size: 8, mime: "text/html" });
  const file = join(folder, `${upload.id}.html`);
  expect([await readFile(file, "utf8"), (await stat(file)).mode & 0o777]).toEqual(["<script>", 0o600]);
  expect(await (await client.download(upload.id)).text()).toBe("<script>");
  expect((await api.phone.send(`GET ${upload.url}`)).headers).toMatchObject({
    "content-type": "text/html",
    "content-disposition": "attachment",
    "x-content-type-options": "nosniff",
  });

  const post = (body: string | Buffer, headers = {}) => api.phone.send("POST /v1/uploads", { body, headers });
  const limit = 20 * 1024 * 1024;
  expect((await post("")).brief).toBe("400 invalid_request");
  expect((await post("x", { "X-Filename": "../x" })).brief).toBe("400 invalid_request");
  expect((await post("x", { "Content-Length": String(limit + 1) })).brief).toBe("413 invalid_request");
  await expect(client.upload(new Blob([Buffer.alloc(limit + 1)]), "large")).rejects.toThrow("at most 20 MiB");
  expect((await post(Buffer.alloc(limit + 1), { "Transfer-Encoding": "chunked" })).brief).toBe(
    "413 invalid_request",
  );
  expect(await readdir(folder)).toHaveLength(1);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 30 * 86_400_000 });
  expect((await api.phone.send(`GET ${upload.url}`)).brief).toBe("404 not_found");
  const largest = (await post(Buffer.alloc(limit))).json;
  expect(largest).toMatchObject({ name: "upload", size: limit, mime: "application/octet-stream" });
  expect(await readdir(folder)).toEqual([largest.id]);
});

test("writes share 120 a minute for each device, and refused ones do not count", async () => {
  await using api = await desk.serve();
  vi.useFakeTimers({ toFake: ["performance"] });
  const upload = (device = api.phone) => device.send("POST /v1/uploads", { body: "x" });
  for (let count = 0; count < 120; count++) await api.phone.send("POST /v1/sessions", { json: {} });
  vi.advanceTimersByTime(45_000);
  for (let count = 0; count < 120; count++)
    expect((await upload()).json.error.details).toEqual({ retryAfterMs: 15_000 });
  expect((await api.phone.send("GET /v1/sessions")).status).toBe(200);
  expect((await upload(api.pair("Tablet"))).status).toBe(201);
  vi.advanceTimersByTime(15_000);
  expect((await upload()).status).toBe(201);
});

test("a list is compressed for a client that accepts it", async () => {
  await using api = await desk.serve();
  const headers = { Authorization: `Bearer ${api.phone.deviceToken}`, "Accept-Encoding": "gzip" };
  const response = await fetch(`${api.url}/v1/sessions`, { headers });
  expect(response.headers.get("content-encoding")).toBe("gzip");
  expect(await response.json()).toContainEqual(expect.objectContaining({ id: desk.shell.id }));
});
