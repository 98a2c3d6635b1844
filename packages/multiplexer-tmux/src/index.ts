export { createTmuxMultiplexer, type TmuxOptions } from "./multiplexer.js";
