export { createHerdrMultiplexer, type HerdrOptions } from "./multiplexer.js";
