import { randomUUID } from "node:crypto";
import { createNodeClient } from "@ccgram/client/node";
import { ActionResult } from "@ccgram/protocol";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";

test("a kill -9 at each step of an action never types twice, and is `unknown` only at Enter", async () => {
  const NODE_OPTIONS = `--import=${new URL("./die-at-step.js", import.meta.url).href}`;
  await using world = await startWorld({
    api: true,
    settings: { TELEGRAM_BOT_TOKEN: undefined, NODE_OPTIONS },
  });
  const { daemon, client } = world;
  const agent = await world.standIns.launch({ name: "api" });
  const { code } = JSON.parse((await world.cli(["pair", "--json"])).stdout);
  const { deviceToken } = await createNodeClient({ url: daemon.url }).pair(code, "Phone");
  const endings: string[] = [];

  for (let step = 0, died = true; died; step++) {
    await expect
      .poll(() => client.sessions())
      .toMatchObject([{ provider: "claude", hold: null, conversation: {} }]);
    const { id, bindingVersion } = (await client.sessions())[0]!;
    const text = `prompt-${step}-text`;
    const body = JSON.stringify({ id: randomUUID(), bindingVersion, kind: "message.send", data: { text } });
    const post = (headers = {}) =>
      fetch(`${daemon.url}/v1/sessions/${id}/actions`, {
        method: "POST",
        headers: {
          Authorization: `Bearer ${deviceToken}`,
          "Content-Type": "application/json",
          Connection: "close",
          ...headers,
        },
        body,
      }).then((response) => response.json());

    const first = await post({ "X-Die-At": String(step) }).catch(() => null);
    died = first === null;
    // An answer can get out just before the kill.
    await daemon.crash();
    await daemon.start();
    const retried = ActionResult.parse(await post());
    expect(await post()).toEqual(retried);
    if (first) expect(retried).toEqual(first);

    // Once this has been entered, all that the daemon typed has arrived too.
    const marker = `marker-${step}.`;
    await agent.pane.paste(marker);
    await agent.pane.waitFor(marker);
    await agent.pane.keys("Enter");
    await expect.poll(() => agent.prompts().join()).toContain(marker);
    const timesTyped = agent.input().split(text).length - 1;
    const fate = agent.prompts().includes(text) ? "entered" : timesTyped ? "typed" : "untouched";
    if (retried.outcome === "rejected") expect(agent.prompts().join()).not.toContain(text);
    expect(timesTyped).toBeLessThanOrEqual(1);
    endings.push(`${retried.outcome} ${fate}`);
  }

  // Only a kill just before or after the write of Enter leaves doubt.
  expect(endings.filter((ending) => ending.startsWith("unknown")).length).toBeLessThanOrEqual(2);
  expect(endings).toEqual(expect.arrayContaining(["rejected untouched", "unknown typed", "sent entered"]));
  expect(endings.filter((ending) => /^sent (?!entered)/.test(ending))).toEqual([]);
}, 300_000);
