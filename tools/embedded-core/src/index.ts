import type { Scratch } from "@ccgram/agent-lab";
import { createTmuxMultiplexer } from "@ccgram/multiplexer-tmux";
import { createProviders } from "@ccgram/providers";
import { createSessionCore, silentLogger, type SessionCore } from "@ccgram/session-core";
import type { Multiplexer, Provider } from "@ccgram/session-core/ports";

/** Each gives what the core gets in place of the real thing, such as the same with a fault. */
export interface Adjustments {
  multiplexer?: ((real: Multiplexer) => Multiplexer) | undefined;
  provider?: (real: Provider) => Provider;
}

/** The core with every provider, on the scratch's tmux server. */
export function openCore(
  { env, home }: Scratch,
  directory: string,
  { multiplexer = (real) => real, provider = (real) => real }: Adjustments = {},
): Promise<SessionCore> {
  return createSessionCore({
    directory,
    home,
    env,
    multiplexer: multiplexer(createTmuxMultiplexer({ env, logger: silentLogger })),
    providers: createProviders({
      env,
      home,
      stateDirectory: directory,
      shell: { promptMode: "wrap", marker: "ccgram" },
    }).map(provider),
  });
}
