import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { BotApi, Call } from "../bot-api/api.js";
import { BotApiError } from "../bot-api/errors.js";
import { PRIORITIES, type Priority } from "./budget.js";
import { createScheduler, type TurnOptions } from "./scheduler.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The clock is simulated, so minutes of traffic take no time. */
function setUp(failures: BotApiError[] = []) {
  const sent: { text: string; at: number }[] = [];
  const startedAt = performance.now();
  const call = async (_method: string, { text }: { text: string }) => {
    const failure = failures.shift();
    if (failure) throw failure;
    sent.push({ text, at: performance.now() - startedAt });
    return text;
  };
  const scheduler = createScheduler({ call: call as Call } as BotApi, 20, () => {});
  const send = (text: string, options: TurnOptions = {}, threadId = 2, chatId = -1) =>
    scheduler.turn({ chatId, threadId }, options, (paced) => paced("sendMessage", { chat_id: chatId, text }));
  return { scheduler, send, sent, texts: () => sent.map(({ text }) => text) };
}

test("no traffic puts more than twenty calls into a minute, and all of it goes out in order", async () => {
  const turn = fc.record({
    priority: fc.constantFrom(...PRIORITIES),
    thread: fc.nat(3),
    gapMs: fc.constantFrom(0, 0, 300, 9000),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(turn, { maxLength: 80, size: "max" }), async (turns) => {
      const { send, sent, texts } = setUp();
      const names = turns.map(({ priority, thread }, index) => `${priority}/${thread} ${index}`);
      for (const [index, { priority, thread, gapMs }] of turns.entries()) {
        void send(names[index]!, { priority }, thread);
        await vi.advanceTimersByTimeAsync(gapMs);
      }
      await vi.runAllTimersAsync();
      const byLane = (all: string[]) =>
        all.toSorted((a, b) => a.split(" ")[0]!.localeCompare(b.split(" ")[0]!));
      expect(byLane(texts())).toEqual(byLane(names));
      expect(sent.slice(20).every(({ at }, index) => at - sent[index]!.at >= 60_000)).toBe(true);
    }),
    { seed: 3, numRuns: 30 },
  );
});

test("among ten busy agents a request goes at once, and the topics take turns", async () => {
  const { scheduler, send, sent, texts } = setUp();
  const talk = async (thread: number, priority: Priority) => {
    for (;;) await send(`${priority} ${thread}`, { priority }, thread);
  };
  for (let thread = 0; thread < 10; thread++)
    for (const priority of ["reply", "status"] as const) talk(thread, priority).catch(() => {});
  for (let round = 0; round < 15; round++) {
    await vi.advanceTimersByTimeAsync(20_000);
    void send("request", { priority: "request" });
    await vi.advanceTimersByTimeAsync(0);
    expect(sent.at(-1)?.text).toBe("request");
  }
  const shares = Array.from(
    { length: 10 },
    (_, thread) => texts().filter((text) => text === `reply ${thread}`).length,
  );
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(6);
  expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
  scheduler.refuse(PRIORITIES);
});

test("a 429 pauses its own chat only, and the call keeps its place", async () => {
  const { send, sent } = setUp([
    new BotApiError("throttled", "sendMessage", "later", { retryAfterMs: 7000 }),
  ]);
  void send("first");
  void send("second");
  await vi.advanceTimersByTimeAsync(1);
  void send("elsewhere", {}, 2, -2);
  await vi.runAllTimersAsync();
  expect(sent).toEqual([
    { text: "elsewhere", at: 1 },
    { text: "first", at: 7000 },
    { text: "second", at: 7000 },
  ]);
});

test("a long outage uses no budget, and is tried every three seconds", async () => {
  const failures = Array.from({ length: 100 }, () => new BotApiError("unconfirmed", "sendMessage", "cut"));
  const { send, sent } = setUp(failures);
  void send("kept", { priority: "reply" });
  await vi.advanceTimersByTimeAsync(120_000);
  expect(sent).toEqual([]);
  failures.length = 0;
  await vi.advanceTimersByTimeAsync(3000);
  expect(sent).toHaveLength(1);
});

test("waiting cosmetic calls collapse to the latest", async () => {
  const { send, texts } = setUp();
  const edits = ["1", "2", "3"].map((text) => send(text, { priority: "status", collapse: "bubble" }));
  expect(await Promise.all(edits)).toEqual(["1", "3", "3"]);
  expect(texts()).toEqual(["1", "3"]);
});
