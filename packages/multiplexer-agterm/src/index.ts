export { createAgtermMultiplexer, type AgtermOptions } from "./multiplexer.js";
