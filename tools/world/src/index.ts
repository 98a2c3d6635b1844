export { startWorld, type InTopic, type World, type WorldOptions } from "./world.js";
export type { Daemon, Settings } from "./daemon.js";
export { CCGRAM, buildDaemon } from "./build.js";
export { BACKEND_NAMES, startWorldOn, type BackendName, type BackendWorld } from "./backends.js";
