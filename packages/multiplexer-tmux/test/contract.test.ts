import { rename } from "node:fs/promises";
import type { Scratch } from "@ccgram/agent-lab";
import { testBackend, testFrozenServer } from "@ccgram/backend-contract";
import { silentLogger as logger } from "@ccgram/session-core/ports";
import { createTmuxMultiplexer } from "../src/index.js";

async function startTmux(scratch: Scratch) {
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
}

testBackend(startTmux);
testFrozenServer(startTmux);
