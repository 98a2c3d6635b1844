import { createScratch } from "@ccgram/agent-lab";
import { expect, test, vi } from "vitest";
import { embed } from "./embedded.js";

test("a stalled delivery warns once, and a rival poller ends polling only after 90 seconds", async () => {
  await using scratch = await createScratch();
  const fatal: string[] = [];
  const { telegram, agent, adapter, topic } = await embed(scratch, {
    settings: { stallWarningSeconds: 0.05 },
    onFatal: (error) => void fatal.push(error.message),
  });

  const stuck = telegram.fail(
    "sendMessage",
    { type: "reset" },
    { times: Infinity, when: ({ text }) => String(text).includes("Late.") },
  );
  await agent.says("Late.");
  await topic.waitFor("Delivery has stalled");
  const tries = stuck.hits;
  await expect.poll(() => stuck.hits).toBeGreaterThan(tries);
  expect((await adapter.status()).topics).toMatchObject([{ threadId: topic.id, backlog: { items: 1 } }]);
  stuck.cancel();
  await topic.waitFor("Late.");
  expect(topic.text().match(/has stalled/g)).toHaveLength(1);

  // From here each refused poll takes 30 seconds.
  const description = "Conflict: terminated by other getUpdates request";
  const rival = telegram.fail("getUpdates", { type: "error", code: 409, description }, { times: Infinity });
  const realNow = performance.now.bind(performance);
  using _clock = vi.spyOn(performance, "now").mockImplementation(() => realNow() + rival.hits * 30_000);
  topic.say("wakes the poll");
  await expect.poll(() => fatal).toEqual([expect.stringContaining("Another program is polling")]);
  expect(rival.hits).toBeGreaterThanOrEqual(4);
});
