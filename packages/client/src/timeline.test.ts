import type { History, Message } from "@ccgram/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createTimeline } from "./timeline.js";

const message = (index: number, revision: number, time: string | null): Message => ({
  id: `c/${index}`,
  revision,
  conversationId: "c",
  role: "agent",
  time,
  complete: true,
  parts: [],
  actionId: null,
  phase: null,
});

function page(messages: Message[], end: number, size: number): History {
  const start = Math.max(0, end - size);
  return {
    conversation: "c",
    messages: messages.slice(start, end),
    prevCursor: start > 0 ? String(start) : null,
    historyLimit: "full",
    historyGeneration: 0,
  };
}

const stateAfter = (writes: Message[]) => [...new Map(writes.map((write) => [write.id, write])).values()];

/** Each step writes a new message or revises an earlier one. */
function writesOf(steps: (number | null)[], clock: (index: number) => string | null) {
  const revisions: number[] = [];
  return steps.map((step) => {
    const index = step === null || revisions.length === 0 ? revisions.length : step % revisions.length;
    revisions[index] = (revisions[index] ?? 0) + 1;
    return message(index, revisions[index], clock(index));
  });
}

const clocks = {
  rising: (index: number) => new Date(index * 1000).toISOString(),
  coarse: (index: number) => new Date(Math.floor(index / 4) * 1000).toISOString(),
  absent: () => null,
};

test.each(Object.entries(clocks))(
  "pages and upserts merge into the transcript with %s times",
  (name, clock) => {
    const steps = fc.array(fc.option(fc.nat(), { freq: 2 }), { maxLength: 60, size: "max" });
    fc.assert(
      fc.property(steps, fc.nat(), fc.nat(), fc.integer({ min: 1, max: 8 }), (script, a, b, size) => {
        const writes = writesOf(script, clock);
        const loadedAt = a % (writes.length + 1);
        const subscribedAt = b % (loadedAt + 1);
        const snapshot = stateAfter(writes.slice(0, loadedAt));
        const first = page(snapshot, snapshot.length, size);
        const timeline = createTimeline(first);
        for (const write of writes.slice(subscribedAt)) timeline.upsert(write);

        const final = stateAfter(writes);
        const fromPageOn = final.slice(Number(first.prevCursor));
        expect(timeline.messages).toEqual(
          name === "rising" ? fromPageOn : expect.arrayContaining(fromPageOn),
        );
        // Older pages may be as stale as the first one.
        while (timeline.prevCursor) timeline.prepend(page(snapshot, Number(timeline.prevCursor), size));
        expect(timeline.messages).toEqual(final);
      }),
      { seed: 4, numRuns: 300 },
    );
  },
);

test("a burst without times that the first page already ends is not appended after it", () => {
  const burst = [0, 1, 2, 3].map((index) => message(index, 1, null));
  const timeline = createTimeline(page(burst, 4, 2));
  for (const write of burst) timeline.upsert(write);
  expect(timeline.messages).toEqual(burst.slice(2));
});

test("another conversation's message is ignored", () => {
  const timeline = createTimeline(page([], 0, 5));
  timeline.upsert({ ...message(0, 1, null), conversationId: "other" });
  expect(timeline.messages).toEqual([]);
});
