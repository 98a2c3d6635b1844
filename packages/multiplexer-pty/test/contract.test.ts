import { testBackend } from "@ccgram/backend-contract";
import { silentLogger as logger } from "@ccgram/session-core/ports";
import { createPtyMultiplexer } from "../src/index.js";

testBackend(async ({ env }) => ({ connect: () => createPtyMultiplexer({ env, logger }) }));
