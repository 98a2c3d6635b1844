import type { Scratch } from "@ccgram/agent-lab";
import { testBackend, testFrozenServer } from "@ccgram/backend-contract";
import { silentLogger as logger } from "@ccgram/session-core/ports";
import { outagesOf, startAgterm } from "@ccgram/stand-ins";
import { createAgtermMultiplexer } from "../src/index.js";

async function standIn(scratch: Scratch) {
  const agterm = await startAgterm(scratch);
  const env = { ...scratch.env, AGTERM_SOCKET: agterm.socketPath };
  return { connect: () => createAgtermMultiplexer({ env, logger }), ...outagesOf(agterm) };
}

/** The user's own running app. The tests touch only the terminals that they open there. */
const realApp = async () => ({ connect: () => createAgtermMultiplexer({ env: process.env, logger }) });

testBackend(process.env["CCGRAM_CONTRACT_REAL"] ? realApp : standIn);
testFrozenServer(standIn);
