export { createTmuxMultiplexer, type TmuxOptions } from "./multiplexer.js";
export { installationProblem } from "./server.js";
