export { createPtyMultiplexer, type PtyOptions } from "./multiplexer.js";
