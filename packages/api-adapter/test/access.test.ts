import { once } from "node:events";
import { mkdir, readdir, readFile, stat } from "node:fs/promises";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { brotliCompressSync, gunzipSync } from "node:zlib";
import { createNodeClient } from "@ccgram/client/node";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { createApi, socketPathOf } from "../src/index.js";
import { publishedIn, startDesk, type Desk } from "./desk.js";
import { wire } from "./wire.js";

let desk: Desk;
beforeAll(async () => void (desk = await startDesk()));
afterAll(() => desk.scratch.close());
afterEach(() => void vi.useRealTimers());

const later = (ms: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
const modeOf = async (path: string) => (await stat(path)).mode & 0o777;
const UPGRADE = { Connection: "Upgrade", Upgrade: "websocket" };

test("Host, Origin and token are checked in that order, on upgrades too", async () => {
  await using api = await desk.serve({ origins: ["https://app.example"] });
  const { phone, stranger, url } = api;
  for (const [line, extra] of [
    ["GET /v1/meta", {}],
    ["GET /v1/stream", UPGRADE],
    ["GET /nothing", {}],
  ] as const) {
    const brief = async (who: typeof stranger, headers = {}) =>
      (await who.send(line, { headers: { ...extra, ...headers } })).brief;
    expect(await brief(phone, { Host: "other.example", Origin: "https://other.example" })).toBe(
      "400 invalid_request",
    );
    expect(await brief(phone, { Origin: "https://other.example" })).toBe("401 unauthorized");
    expect(await brief(phone, { Origin: "https://APP.example" })).toBe("401 unauthorized");
    expect(await brief(phone, { Authorization: `bearer ${phone.deviceToken}` })).toBe("401 unauthorized");
    expect(await brief(stranger)).toBe("401 unauthorized");
  }
  expect((await stranger.send(`GET /v1/meta?token=${phone.deviceToken}`)).status).toBe(401);
  expect((await stranger.send("GET /v1/devices/pair")).status).toBe(401);
  expect((await phone.send("GET /v1/nothing")).brief).toBe("404 not_found");
  expect((await phone.send("DELETE /v1/sessions")).brief).toBe("405 invalid_request");
  expect((await phone.send("GET /v1/stream")).brief).toBe("400 invalid_request");

  for (const headers of [
    { Origin: "https://app.example" },
    { Origin: url },
    { Host: `LOCALHOST:${new URL(url).port}` },
  ] as Record<string, string>[]) {
    const meta = await phone.send("GET /v1/meta", { headers });
    expect(meta.json).toMatchObject({ protocol: "ccgram/1", server: "9.9.9", minClient: "1.0.0" });
    expect(meta.headers).toMatchObject({ "cache-control": "no-store", "x-ccgram-seq": "0" });
    expect(meta.headers["x-ccgram-epoch"]).toMatch(/^e_[\w-]{22}$/);
  }
});

test("an address or a header that is malformed is refused, and the server goes on", async () => {
  const webRoot = dirname(await desk.scratch.write("site/index.html", "<h1>Console</h1>"));
  await using api = await desk.serve({ webRoot });
  const own = new URL(api.url).host;
  const paths = [
    "//",
    "/%",
    "/%00",
    "/v1/%ff",
    "/v1/stream?ticket=%",
    "/v1\\stream",
    "/v1/../v1/sessions",
    "*",
  ];
  const requests = [
    ...[...paths, `http://a:b@${own}/v1/stream`, "http://[/"].map((path) => [path, own]),
    ...["", "[", `a@${own}`, `${own}/v1`].map((host) => ["/v1/stream", host]),
  ];
  for (const [path, host] of requests) {
    for (const more of ["Connection: close", "Connection: Upgrade\r\nUpgrade: websocket"]) {
      const socket = connect(Number(new URL(api.url).port), "127.0.0.1");
      socket.write(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\n${more}\r\n\r\n`);
      expect.soft(await text(socket), `${path} at ${host}, ${more}`).toMatch(/^HTTP\/1.1 4\d\d /);
    }
  }
  expect((await api.phone.send("GET /v1/meta")).status).toBe(200);
});

test("configured hosts replace loopback; the public address and a paired one need no setting", async () => {
  await using api = await desk.serve({ hosts: [" Mac.example "], publicUrl: "https://mini.example/" });
  const status = async (host: string) =>
    (await api.phone.send("GET /v1/meta", { headers: { Host: host, Origin: `https://${host}` } })).status;
  expect((await api.phone.send("GET /v1/meta")).status).toBe(400);
  expect(await Promise.all(["mac.example", "mini.example", "tunnel.example"].map(status))).toEqual([
    200, 200, 400,
  ]);

  const code = api.devices.createCode({ origin: "https://tunnel.example" });
  const headers = { Host: "tunnel.example", Origin: "https://tunnel.example" };
  const paired = await api.stranger.send("POST /v1/devices/pair", {
    headers,
    json: { code, name: "Tablet" },
  });
  expect(await status("tunnel.example")).toBe(200);
  api.devices.revoke(paired.json.deviceId);
  expect(await status("tunnel.example")).toBe(400);
});

test("a code pairs once within two minutes, and bad attempts lock out no paired device", async () => {
  await using api = await desk.serve();
  const pair = (code: unknown) =>
    api.stranger.send("POST /v1/devices/pair", { json: { code, name: "Tablet" } });
  const [code, stale] = [api.devices.createCode(), api.devices.createCode()];
  const { json: paired } = await pair(code);
  expect(paired).toEqual({
    deviceId: expect.stringMatching(/^d_[0-9A-Z]{26}$/),
    deviceToken: expect.stringMatching(/^[\w-]{43}$/),
    fingerprint: api.phone.fingerprint,
  });
  expect((await pair(code)).brief).toBe("401 unauthorized");
  later(120_001);
  expect((await pair(stale)).brief).toBe("401 unauthorized");
  expect((await pair("short")).brief).toBe("400 invalid_request");
  expect((await pair(null)).brief).toBe("400 invalid_request");
  const sixth = await pair(api.devices.createCode());
  expect(sixth.brief).toBe("429 rate_limited");
  expect(sixth.json.error.details.retryAfterMs).toBeGreaterThan(0);

  const listed = await wire(api.url, paired.deviceToken).send("GET /v1/devices");
  expect(listed.json).toMatchObject([{ name: "Phone" }, { name: "Tablet", expiresAt: null }]);
  for (const name of (await readdir(api.directory)).filter((file) => file.startsWith("api.sqlite3"))) {
    expect(await modeOf(join(api.directory, name))).toBe(0o600);
    // Read by another process: closing the file here would drop SQLite's locks.
    const found = await desk.scratch.run("grep", [
      "-aF",
      "-e",
      paired.deviceToken,
      "-e",
      stale,
      join(api.directory, name),
    ]);
    expect(found.code).toBe(1);
  }
});

test("a revoked device loses its sockets, tickets and requests, and gets no further event", async () => {
  await using api = await desk.serve();
  const [quiet, busy, talking] = [api.pair("Quiet"), api.pair("Busy"), api.pair("Talking")];
  const streams = await Promise.all([api.phone.stream(), quiet.stream(), busy.stream(), talking.stream()]);
  const { ticket } = (await quiet.send("POST /v1/tickets")).json;

  expect((await busy.send(`DELETE /v1/devices/${api.phone.deviceId}`)).status).toBe(204);
  expect(await streams[0].closed).toBe("4401 unauthorized");
  expect((await busy.send(`DELETE /v1/devices/${api.phone.deviceId}`)).brief).toBe("404 not_found");

  // As `ccgram devices revoke` does it, with no word to the server.
  api.devices.revoke(quiet.deviceId);
  expect(await streams[1].closed).toBe("4401 unauthorized");
  api.devices.revoke(talking.deviceId);
  streams[3].say("terminal.unwatch", {});
  expect(await streams[3].closed).toMatch(/^(1008|4401) unauthorized$/);
  api.devices.revoke(busy.deviceId);
  desk.publish("secret");
  expect(await streams[2].closed).toBe("4401 unauthorized");
  expect(publishedIn(streams[2].frames)).toEqual([]);

  expect((await quiet.send("GET /v1/meta")).status).toBe(401);
  await expect(api.stranger.socket(`/v1/stream?ticket=${ticket}`)).rejects.toThrow("401");
});

test("a ticket opens one WebSocket within 30 s, and nothing else", async () => {
  await using api = await desk.serve();
  const issue = async () => `?ticket=${(await api.phone.send("POST /v1/tickets")).json.ticket}`;
  const [first, second] = [await issue(), await issue()];
  expect((await api.stranger.send(`GET /v1/sessions${first}`)).status).toBe(401);
  await api.stranger.socket(`/v1/stream${first}`);
  await expect(api.stranger.socket(`/v1/stream${first}`)).rejects.toThrow("401");
  later(30_001);
  await expect(api.stranger.socket(`/v1/stream${second}`)).rejects.toThrow("401");
});

test("a Mini App sign-in expires, and a revoked launch cannot sign in again", async () => {
  await using api = await desk.serve({
    signIn: (data) => (data.startsWith("good") ? { userId: 7, name: "Mini", launchId: data } : null),
  });
  const signIn = (initData: string) => api.stranger.send("POST /v1/mini-app/sign-in", { json: { initData } });
  const status = async (token: string) => (await wire(api.url, token).send("GET /v1/meta")).status;
  expect((await signIn("forged")).brief).toBe("401 unauthorized");

  const [first, reloaded] = [(await signIn("good 1")).json, (await signIn("good 1")).json];
  expect(reloaded.deviceId).toBe(first.deviceId);
  expect([await status(first.deviceToken), await status(reloaded.deviceToken)]).toEqual([401, 200]);
  await api.phone.send(`DELETE /v1/devices/${first.deviceId}`);
  expect([await status(reloaded.deviceToken), (await signIn("good 1")).status]).toEqual([401, 401]);

  const { deviceToken } = (await signIn("good 2")).json;
  const stream = await wire(api.url, deviceToken).stream();
  later(12 * 3_600_000 + 1);
  expect(await stream.closed).toBe("4401 unauthorized");
  expect(await status(deviceToken)).toBe(401);
  expect(api.devices.list()).toMatchObject([{ name: "Phone" }]);
});

test("the console's files need no token, and nothing else leaks through them", async () => {
  const webRoot = join(desk.scratch.root, "web");
  const script = "console.log('a console');\n".repeat(200);
  await desk.scratch.write(join(webRoot, "index.html"), "<h1>Console</h1>");
  await desk.scratch.write(join(webRoot, "assets/app-1a2b.js"), script);
  await desk.scratch.write(join(webRoot, "assets/app-1a2b.js.br"), brotliCompressSync(script));
  await desk.scratch.write(join(webRoot, "../outside.txt"), "outside");
  await using api = await desk.serve({ webRoot });
  const get = (path: string, headers = {}) => api.stranger.send(`GET ${path}`, { headers });
  const page = { Accept: "text/html" };

  const home = await get("/");
  expect([home.text, home.headers["cache-control"]]).toEqual(["<h1>Console</h1>", "no-cache"]);
  expect(home.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';.*ancestors 'none'$/,
  );
  expect((await get("/", { "If-None-Match": home.headers.etag })).status).toBe(304);
  expect((await get("/sessions/one", page)).text).toBe(home.text);
  const brotli = await get("/assets/app-1a2b.js", { "Accept-Encoding": "gzip, br" });
  expect(brotli.bytes).toEqual(await readFile(join(webRoot, "assets/app-1a2b.js.br")));
  expect(brotli.headers["cache-control"]).toContain("immutable");
  expect(gunzipSync((await get("/assets/app-1a2b.js", { "Accept-Encoding": "gzip" })).bytes).toString()).toBe(
    script,
  );

  for (const path of ["/../outside.txt", "/..%2foutside.txt", "/assets/gone.js"])
    expect((await get(path)).status).toBe(401);
  expect((await get("/v1/nothing", page)).status).toBe(401);
  expect((await get("/", { Host: "other.example" })).status).toBe(400);
  expect((await get("/healthz", { Host: "other.example" })).text).toBe("ok");

  const [, code] = (await api.server.pairingLink())!.split(`${api.url}/#pair=`);
  expect((await api.stranger.send("POST /v1/devices/pair", { json: { code, name: "Browser" } })).status).toBe(
    201,
  );

  await using miniApp = await desk.serve({ webRoot, signIn: () => null });
  const policy = String((await miniApp.stranger.send("GET /")).headers["content-security-policy"]);
  expect(policy.match(/https:[^;]+/g)).toEqual(["https://web.telegram.org"]);
});

test("the owner needs no pairing on the private socket, and owner routes are nowhere else", async () => {
  await using api = await desk.serve({ ownerRoutes: { echo: (body) => body } });
  const { socketPath } = api.server;
  expect([await modeOf(socketPath), await modeOf(dirname(socketPath))]).toEqual([0o600, 0o700]);
  const owner = createNodeClient({ socketPath });
  expect(await owner.sessions()).toMatchObject([{ id: desk.shell.id }]);
  expect(await owner.owner("echo", { a: 1 })).toEqual({ a: 1 });
  await expect(owner.owner("toString")).rejects.toMatchObject({ code: "not_found" });
  expect((await api.phone.send("POST /v1/owner/echo", { json: {} })).brief).toBe("404 not_found");
  expect((await api.stranger.send("POST /v1/owner/echo", { json: {} })).status).toBe(401);

  await expect(desk.serve({ directory: api.directory })).rejects.toThrow(
    "Another ccgram is already listening",
  );
  const port = Number(new URL(api.url).port);
  await expect(desk.serve({ listen: [{ host: "127.0.0.1", port }] })).rejects.toThrow("the port is in use");
  expect(await owner.owner("urls")).toEqual([api.url]);
});

test("a killed daemon's socket is replaced, and a deep state folder still gets one", async () => {
  const directory = join(desk.scratch.root, "deep".repeat(30));
  const shallow = join(desk.scratch.root, "killed");
  await mkdir(join(shallow, "run"), { recursive: true });
  const listenAndDie =
    "net.createServer().listen(process.argv[1], () => process.kill(process.pid, 'SIGKILL'))";
  await desk.scratch.run("node", ["-e", listenAndDie, await socketPathOf(shallow)]);
  expect((await stat(await socketPathOf(shallow))).isSocket()).toBe(true);

  for (const folder of [shallow, directory]) {
    await using api = await desk.serve({ directory: folder });
    expect(Buffer.byteLength(api.server.socketPath)).toBeLessThan(104);
    expect(await createNodeClient({ socketPath: await socketPathOf(folder) }).meta()).toMatchObject({
      server: "9.9.9",
    });
  }
});

test("mounted under a prefix, it leaves the host's routes alone", async () => {
  const api = createApi({
    sessions: desk.sessions,
    directory: join(desk.scratch.root, "mounted"),
    version: "1",
  });
  const host = new Hono().route("/agents", api.app).get("/agents/hello", (c) => c.text("the host"));
  const server = serve({ fetch: host.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  desk.scratch.defer(() => api.close().then(() => server.close()));
  api.injectWebSocket(server, host);
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}/agents`;

  expect((await wire(url).send("GET /hello")).text).toBe("the host");
  expect((await wire(url).send("GET /v1/meta")).status).toBe(401);
  const paired = await wire(url).send("POST /v1/devices/pair", {
    json: { code: api.devices.createCode(), name: "A" },
  });
  expect((await wire(url, paired.json.deviceToken).stream()).welcome.resumed).toBe(false);
});
