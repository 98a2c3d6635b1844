import type { FeatureFactory } from "./bot.js";

/** Everything that the bot does. A message is offered to them in this order. */
export const FEATURES: readonly FeatureFactory[] = [
  // Following a session.

  // Starting, commands and recovery.

  // Screen, keys, files, review, voice and shell.
];
