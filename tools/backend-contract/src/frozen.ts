import { createScratch } from "@ccgram/agent-lab";
import { expect, test } from "vitest";
import { startProbe } from "./probe.js";
import type { StartServer } from "./server.js";

interface Freezable {
  /** Makes the server accept calls and answer none, and returns the way back. */
  freeze(): Promise<() => void>;
}

/** Defines one more test, for a backend that has a server. */
export function testFrozenServer(start: StartServer<Freezable>): void {
  test("a frozen server proves nothing, and its late answers are not taken for new ones", async () => {
    await using scratch = await createScratch();
    const server = await start(scratch);
    const multiplexer = server.connect();
    scratch.defer(() => multiplexer.stop());
    await multiplexer.start(() => {});
    const { target, pane } = await startProbe({ scratch, multiplexer, prelude: server.prelude });

    const thaw = await server.freeze();
    const outcomes = await Promise.allSettled([multiplexer.list(), multiplexer.isGone(target.key)]).finally(
      thaw,
    );
    expect(outcomes).toMatchObject([
      { reason: { message: expect.stringContaining("does not answer") } },
      { value: false },
    ]);
    expect((await multiplexer.capture(pane)).text).toContain("ready");
  });
}
