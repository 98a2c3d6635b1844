import { randomUUID } from "node:crypto";
import type { Scratch } from "@ccgram/agent-lab";
import { testBackend, testFrozenServer } from "@ccgram/backend-contract";
import { silentLogger as logger } from "@ccgram/session-core/ports";
import { installHerdrIntegration, outagesOf, startHerdr } from "@ccgram/stand-ins";
import { createHerdrMultiplexer } from "../src/index.js";

const identify = (integration: string) => () => `${integration} claude ${randomUUID()}`;

async function standIn(scratch: Scratch) {
  const herdr = await startHerdr(scratch);
  return {
    connect: () => createHerdrMultiplexer({ env: scratch.env, logger }),
    prelude: identify(herdr.integration),
    ...outagesOf(herdr),
  };
}

/** The user's own running app. The tests touch only the terminals that they open there. */
async function realApp(scratch: Scratch) {
  return {
    connect: () => createHerdrMultiplexer({ env: process.env, logger }),
    prelude: identify(await installHerdrIntegration(scratch)),
  };
}

testBackend(process.env["CCGRAM_CONTRACT_REAL"] ? realApp : standIn);
testFrozenServer(standIn);
