import { randomUUID } from "node:crypto";
import { installStandIn, waitFor } from "@ccgram/agent-lab";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startHost } from "./host.js";

let host: Awaited<ReturnType<typeof startHost>>;
let screens: "shown" | "lost after a key" | "lost" = "shown";
beforeAll(async () => {
  host = await startHost((tmux) => {
    const [capture, write] = [tmux.capture.bind(tmux), tmux.write.bind(tmux)];
    tmux.capture = (...args) =>
      screens === "lost" ? Promise.reject(new Error("No screen.")) : capture(...args);
    tmux.write = (...args) => {
      if (screens === "lost after a key") screens = "lost";
      return write(...args);
    };
    return tmux;
  });
});
afterAll(() => host.scratch.close());

test("keys for a pane of another window are refused", async () => {
  const [own, other] = [await host.agent("own"), await host.agent("other")];
  await host.scratch.tmux.run("split-window", "-d", "-t", other.pane.id);
  const sibling = await waitFor("a second pane", async () => (await other.session()).panes[1]);
  for (const pane of [sibling.id, other.pane.id]) {
    expect(await own.act({ kind: "terminal.key", data: { keys: ["Enter"], pane } })).toMatchObject({
      type: "refused",
    });
  }
  expect([await own.typed(), await other.typed()]).toEqual(["", ""]);
});

test("a dialog whose closing cannot be seen counts as open, and no text follows the Esc", async () => {
  const agent = await (await installStandIn(host.scratch)).launch({ name: "asking" });
  await agent.asks("rm -r build");
  const { id, bindingVersion } = await waitFor("the request", async () =>
    (await host.core.list()).find(
      ({ openRequests, conversation }) => conversation && openRequests.length > 0,
    ),
  );
  screens = "lost after a key";
  const data = { text: "do something else", dismissRequest: true };
  const receipt = await host.core.act(id, { id: randomUUID(), bindingVersion, kind: "message.send", data });
  expect(receipt).not.toMatchObject({ result: { outcome: "sent" } });
  await expect.poll(() => agent.input()).toBe("\x1b");
});
