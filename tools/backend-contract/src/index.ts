export { testBackend } from "./contract.js";
export { testFrozenServer } from "./frozen.js";
export { paneOf, probeProgram, startProbe } from "./probe.js";
export type { Server, StartServer } from "./server.js";
