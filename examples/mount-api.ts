// api-adapter inside a host's own Hono app, and a client that pairs with it and follows its sessions.
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { createApi } from "@ccgram/api-adapter";
import { followSessions } from "@ccgram/client";
import { createNodeClient } from "@ccgram/client/node";
import { createTmuxMultiplexer } from "@ccgram/multiplexer-tmux";
import { createProviders } from "@ccgram/providers";
import { createSessionCore } from "@ccgram/session-core";
import { silentLogger } from "@ccgram/session-core/ports";
import { serve } from "@hono/node-server";
import { Hono } from "hono";

const { env } = process;
const home = homedir();
const directory = await mkdtemp(join(tmpdir(), "ccgram-example-"));
const multiplexer = createTmuxMultiplexer({ env, sessionName: "example", logger: silentLogger });
const shell = { promptMode: "wrap", marker: "ccgram" } as const;
const providers = createProviders({ env, home, stateDirectory: directory, shell });
const sessions = await createSessionCore({ directory, home, env, multiplexer, providers });

const api = createApi({ sessions, directory, version: "1.0.0" });
const app = new Hono().get("/", (c) => c.text("The host's own page")).route("/agents", api.app);
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
api.injectWebSocket(server, app);
await once(server, "listening");

const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
console.log(await (await fetch(origin)).text());

const url = `${origin}/agents`;
const { deviceToken } = await createNodeClient({ url }).pair(api.devices.createCode(), "Example");
const client = createNodeClient({ url, token: deviceToken });
const { id } = await client.create({ directory: home, provider: "shell" });
await new Promise<void>((resolve) => {
  const live = followSessions(client, {
    onChange() {
      if (!live.sessions.some((session) => session.id === id && session.shell?.marked)) return;
      console.log("The new shell is ready");
      live.close();
      resolve();
    },
  });
});

await client.act(await client.session(id), { kind: "session.close", data: {} });
await api.close();
server.close();
await sessions.close();
await rm(directory, { recursive: true });
