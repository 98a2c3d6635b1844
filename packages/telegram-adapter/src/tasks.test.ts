import { silentLogger } from "@ccgram/session-core/ports";
import { expect, onTestFinished, test, vi } from "vitest";
import { EVERYWHERE } from "./place.js";
import { createTasks } from "./tasks.js";

test("a worker that keeps failing comes back after pauses that grow to a minute", async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const tasks = createTasks(silentLogger);
  const seconds: number[] = [];
  const worker = tasks.worker("failing", () => {
    seconds.push(Date.now() / 1000);
    return Promise.reject(new Error("refused"));
  });
  worker.poke(EVERYWHERE);
  await vi.advanceTimersByTimeAsync(200_000);
  tasks.stop();
  expect(seconds).toEqual([0, 1, 3, 7, 15, 31, 63, 123, 183]);
});
