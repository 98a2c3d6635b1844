import type { Scratch } from "@ccgram/agent-lab";
import { createTmuxMultiplexer } from "@ccgram/multiplexer-tmux";
import { createProviders } from "@ccgram/providers";
import { createSessionCore, silentLogger, type SessionCore } from "@ccgram/session-core";
import type { Multiplexer } from "@ccgram/session-core/ports";

/** The core with every provider, on the scratch's tmux server. `adjust` can put a fault between the two. */
export function openCore(
  { env, home }: Scratch,
  directory: string,
  adjust = (multiplexer: Multiplexer): Multiplexer => multiplexer,
): Promise<SessionCore> {
  return createSessionCore({
    directory,
    home,
    env,
    multiplexer: adjust(createTmuxMultiplexer({ env, logger: silentLogger })),
    providers: createProviders({
      env,
      home,
      stateDirectory: directory,
      shell: { promptMode: "wrap", marker: "ccgram" },
    }),
  });
}
