import path from "node:path";
import { createScratch, installStandIn } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import { startTelegram } from "@ccgram/telegram-emulator";
import { expect, test, vi } from "vitest";
import { startTelegramAdapter } from "../src/index.js";

// The adapter runs in this process, where the test can shorten a wait of minutes.
test("a stalled delivery warns once, and a rival poller ends polling only after 90 seconds", async () => {
  await using scratch = await createScratch();
  await using telegram = await startTelegram({ flood: false });
  const agent = await (await installStandIn(scratch)).launch({ name: "slow" });
  scratch.addProgram("tmux");
  const directory = path.join(scratch.home, "state");
  const sessions = await openCore(scratch, directory);
  scratch.defer(() => sessions.close());
  const fatal: string[] = [];
  const adapter = await startTelegramAdapter({
    token: telegram.token,
    apiRoot: telegram.url,
    allowedUsers: [telegram.user.id],
    groupId: telegram.group.id,
    stateDirectory: directory,
    sessions,
    settings: { sendsPerMinute: 6000, stallWarningSeconds: 0.05, hideStatus: true },
    onFatal: (error) => void fatal.push(error.message),
  });
  scratch.defer(() => adapter.stop());

  const topic = await telegram.group.waitForTopic("slow");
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
