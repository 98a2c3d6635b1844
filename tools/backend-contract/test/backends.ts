import { randomUUID } from "node:crypto";
import { rename } from "node:fs/promises";
import type { Scratch } from "@ccgram/agent-lab";
import { createAgtermMultiplexer } from "@ccgram/multiplexer-agterm";
import { createHerdrMultiplexer } from "@ccgram/multiplexer-herdr";
import { createPtyMultiplexer } from "@ccgram/multiplexer-pty";
import { createTmuxMultiplexer } from "@ccgram/multiplexer-tmux";
import { silentLogger as logger, type Multiplexer } from "@ccgram/session-core/ports";
import {
  installHerdrIntegration,
  startAgterm,
  startHerdr,
  type AgtermStandIn,
  type HerdrStandIn,
  type StandInOptions,
} from "@ccgram/stand-ins";

export interface Backend {
  /** A new client of the same server. */
  connect(): Multiplexer;
  /** A command that gives the agent after it an identity, where the backend needs one. */
  prelude?: () => string;
  /** Makes the server unreachable, with its terminals alive, and returns the way back. */
  cutOff?: () => Promise<() => Promise<void>>;
  /** Makes the server accept calls and answer none, and returns the way back. */
  freeze?: () => Promise<() => void>;
}

type Start = (scratch: Scratch) => Promise<Backend>;

export function standInOptions(scratch: Scratch): StandInOptions {
  return { env: scratch.env, directory: scratch.root, bin: scratch.bin };
}

const identify = (integration: string) => (): string => `${integration} claude ${randomUUID()}`;

function freeze(standIn: HerdrStandIn | AgtermStandIn): () => void {
  let thaw = (): void => {};
  const thawed = new Promise<void>((resolve) => (thaw = resolve));
  standIn.intercept = (_request: unknown, serve: () => Promise<object>) => thawed.then(serve);
  return thaw;
}

/** Their terminals live in the daemon's own process, so nothing can be frozen or cut off. */
const BUILT_IN: Record<string, Start> = {
  pty: async ({ env }) => ({ connect: () => createPtyMultiplexer({ env, logger }) }),
};

/** Each starts a private server or a stand-in. */
const WITH_SERVER: Record<string, Start> = {
  async tmux(scratch) {
    const { socket } = scratch.tmux;
    scratch.addProgram("tmux");
    return {
      connect: () => createTmuxMultiplexer({ env: scratch.env, logger }),
      async freeze() {
        const server = Number(await scratch.tmux.run("display-message", "-p", "#{pid}"));
        process.kill(server, "SIGSTOP");
        return () => process.kill(server, "SIGCONT");
      },
      async cutOff() {
        await rename(socket, `${socket}.away`);
        return () => rename(`${socket}.away`, socket);
      },
    };
  },
  async herdr(scratch) {
    const herdr = await startHerdr(standInOptions(scratch));
    scratch.defer(() => herdr.close());
    return {
      connect: () => createHerdrMultiplexer({ env: scratch.env, logger }),
      prelude: identify(herdr.integration),
      freeze: async () => freeze(herdr),
      cutOff: () => herdr.goDown().then(() => () => herdr.comeBack()),
    };
  },
  async agterm(scratch) {
    const agterm = await startAgterm(standInOptions(scratch));
    scratch.defer(() => agterm.close());
    return {
      connect: () =>
        createAgtermMultiplexer({ env: { ...scratch.env, AGTERM_SOCKET: agterm.socketPath }, logger }),
      freeze: async () => freeze(agterm),
      cutOff: () => agterm.goDown().then(() => () => agterm.comeBack()),
    };
  },
};

/** The user's own running app. The suite touches only the terminals that it opens there. */
const REAL: Record<string, Start> = {
  herdr: async (scratch) => ({
    connect: () => createHerdrMultiplexer({ env: process.env, logger }),
    prelude: identify(await installHerdrIntegration(scratch.bin)),
  }),
  agterm: async () => ({ connect: () => createAgtermMultiplexer({ env: process.env, logger }) }),
};

export function backendsUnderTest({ builtIn = true } = {}): [name: string, start: Start][] {
  const name = process.env["CCGRAM_CONTRACT_REAL"];
  if (!name) return Object.entries({ ...WITH_SERVER, ...(builtIn && BUILT_IN) });
  const start = REAL[name];
  if (!start) throw new Error(`CCGRAM_CONTRACT_REAL must be herdr or agterm, not "${name}".`);
  return [[name, start]];
}
