import { silentLogger } from "@ccgram/session-core";
import { afterEach, expect, test, vi } from "vitest";
import { watchLifetime } from "./lifetime.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** The listeners are kept from this process, which belongs to the test runner. */
function watch() {
  vi.useFakeTimers();
  const on = vi.spyOn(process, "on").mockReturnThis();
  const exit = vi.spyOn(process, "exit").mockReturnValue(undefined as never);
  const lifetime = watchLifetime(silentLogger);
  const raise = (signal: NodeJS.Signals) => on.mock.calls.find(([name]) => name === signal)?.[1](signal);
  return { lifetime, raise, exit };
}

test("a shutdown that hangs is given 30 seconds, and then ends as a failure", async () => {
  const { lifetime, raise, exit } = watch();
  raise("SIGTERM");
  expect(await lifetime.ended).toEqual({ type: "signal", signal: "SIGTERM" });
  vi.advanceTimersByTime(29_999);
  raise("SIGTERM");
  expect(exit).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(exit.mock.calls).toEqual([[1]]);
});

test("a second Ctrl-C does not wait", async () => {
  const { lifetime, raise, exit } = watch();
  raise("SIGINT");
  await lifetime.ended;
  expect(exit).not.toHaveBeenCalled();
  raise("SIGINT");
  expect(exit.mock.calls).toEqual([[1]]);
});

test("a process that has stopped its parts and stays as a supervisor is not ended", () => {
  const { lifetime, exit } = watch();
  lifetime.end({ type: "restart" });
  lifetime.release();
  vi.runAllTimers();
  expect(exit).not.toHaveBeenCalled();
});
