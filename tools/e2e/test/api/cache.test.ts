import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serveApi } from "@ccgram/api-adapter/server";
import { createNodeClient } from "@ccgram/client/node";
import { expect, onTestFinished, test } from "vitest";
import { reply, startHost } from "../core/host.js";

test("a client that drops its cache on a new conversation or generation is sent the messages again", async () => {
  await using host = await startHost();
  const agent = await host.agent("cached", reply("Old."));
  const server = await serveApi({
    sessions: host.core,
    directory: join(host.scratch.home, "api"),
    version: "1",
  });
  host.scratch.defer(() => server.close());
  const cache = new Map<string, unknown>();
  let shown = JSON.stringify((await agent.session()).conversation);
  let online = false;
  const stream = createNodeClient({ socketPath: server.socketPath }).stream({
    onResync: () => (online = true),
    onEvent(event) {
      if (event.type === "message.upsert") cache.set(event.data.id, event.data.parts[0]?.text);
      if (event.type !== "session.updated" || event.data.conversation === undefined) return;
      if (JSON.stringify(event.data.conversation) !== shown) cache.clear();
      shown = JSON.stringify(event.data.conversation);
    },
  });
  onTestFinished(() => stream.close());
  const state = () => [shown, ...cache.values()];
  await expect.poll(() => online).toBe(true);

  const id = agent.converse(randomUUID(), reply("Resumed.", 1000) + reply("New."));
  await expect.poll(state).toEqual([expect.stringContaining(id), "Resumed.", "New."]);
  writeFileSync(agent.path, reply("Rewritten."));
  await expect.poll(state).toEqual([expect.stringMatching(/"historyGeneration":[1-9]/), "Rewritten."]);
});
