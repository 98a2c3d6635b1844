import { createScratch } from "@ccgram/agent-lab";
import { test } from "vitest";
import { backendsUnderTest } from "./backends.js";
import { startProbe } from "./probe.js";

// Each waits out a deadline, so they wait together.
test.concurrent.for(backendsUnderTest({ builtIn: false }))(
  "a frozen %s proves nothing, and its late answers are not taken for new ones",
  async ([, start], { expect }) => {
    await using scratch = await createScratch();
    const backend = await start(scratch);
    const multiplexer = backend.connect();
    scratch.defer(() => multiplexer.stop());
    await multiplexer.start(() => {});
    const { target, pane } = await startProbe({ scratch, multiplexer, prelude: backend.prelude });

    const thaw = await backend.freeze!();
    const outcomes = await Promise.allSettled([multiplexer.list(), multiplexer.isGone(target.key)]).finally(
      thaw,
    );
    expect(outcomes).toMatchObject([
      { reason: { message: expect.stringContaining("does not answer") } },
      { value: false },
    ]);
    expect((await multiplexer.capture(pane)).text).toContain("ready");
  },
);
