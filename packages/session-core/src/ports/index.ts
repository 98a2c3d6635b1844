export type * from "./assist.js";
export type * from "./multiplexer.js";
export type * from "./provider.js";
export type * from "./transcript.js";
export { createFollowUps, requireFolder, type FollowUps } from "./backend-support.js";
export { inputBytes, keyBytes, parseKey, type Key, type TerminalModes } from "./keys.js";
export { silentLogger, type Environment, type Logger } from "./logger.js";
export { NotWrittenError } from "./multiplexer.js";
export { hookCommand, launchLine, shellWord } from "./shell-words.js";
