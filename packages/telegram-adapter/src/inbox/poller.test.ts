import { waitFor } from "@ccgram/agent-lab";
import { silentLogger } from "@ccgram/session-core/ports";
import { startTelegram } from "@ccgram/telegram-emulator";
import { expect, onTestFinished, test, vi } from "vitest";
import { createBotApi } from "../bot-api/api.js";
import { createTasks } from "../tasks.js";
import { poll } from "./poller.js";

test("a quiet poll is waited for to its end, and one that is never answered is given up", async () => {
  await using telegram = await startTelegram({ flood: false });
  // The emulator runs in this process, so both ends keep the same simulated time.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const problems: unknown[] = [];
  const logger = { ...silentLogger, warn: (fields: object) => problems.push(fields) };
  const tasks = createTasks(logger);
  const texts: unknown[] = [];
  const polling = poll(
    { api: createBotApi({ token: telegram.token, apiRoot: telegram.url }), logger, tasks },
    { receive: (updates) => texts.push(...updates.map(({ message }) => message?.text)) },
    { problem: null },
  );
  try {
    await waitFor("a long poll", () => telegram.updates.isPolling());
    const windowMs = Number(telegram.calls("getUpdates").at(-1)?.parameters.timeout) * 1000;
    const hang = telegram.fail("getUpdates", { type: "hang" });
    // The answer takes some seconds to arrive.
    vi.advanceTimersByTime(windowMs + 5000);
    await waitFor("the next poll", () => hang.hits);
    expect(problems).toEqual([]);

    telegram.group.general.say("meanwhile");
    vi.advanceTimersByTime(2 * windowMs);
    await waitFor("the message", () => texts.includes("meanwhile"));
    expect(problems).toEqual([{ problem: expect.stringContaining("no answer in time") }]);
  } finally {
    vi.useRealTimers();
    tasks.stop();
    await polling;
  }
});
