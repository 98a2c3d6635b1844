import { createScratch } from "@ccgram/agent-lab";
import { silentLogger as logger, type MultiplexerEvent } from "@ccgram/session-core/ports";
import { onTestFinished } from "vitest";
import { createTmuxMultiplexer } from "../src/index.js";

/** A tmux server of the test's own, which starts with its first window or client. */
export async function privateServer() {
  const scratch = await createScratch();
  onTestFinished(() => scratch.close());
  scratch.addProgram("tmux");
  const events: MultiplexerEvent[] = [];

  async function connect(env = {}, sessionName?: string) {
    const multiplexer = createTmuxMultiplexer({ env: { ...scratch.env, ...env }, sessionName, logger });
    scratch.defer(() => multiplexer.stop());
    await multiplexer.start((event) => events.push(event));
    return multiplexer;
  }
  const tmux = (...args: string[]) => scratch.tmux.run(...args);
  const shell = () => ({ directory: scratch.project, name: "shell", command: null, env: {}, tag: "t" });
  return { scratch, events, connect, tmux, shell };
}
