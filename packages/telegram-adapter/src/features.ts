import type { FeatureFactory } from "./bot.js";
import { delivery } from "./delivery/delivery.js";
import { jumpToLive } from "./delivery/jump.js";
import { commandMenu } from "./inbox/menu.js";
import { promptEdits } from "./prompts/edits.js";
import { promptNotices } from "./prompts/notices.js";
import { promptTyping } from "./prompts/typing.js";
import { requestCards } from "./requests/requests.js";
import { statusBubble } from "./status/bubble.js";
import { typingIndicator } from "./status/typing-indicator.js";
import { adoption } from "./topics/adoption.js";
import { chatChanges } from "./topics/chat-changes.js";
import { topicTitles } from "./topics/titles.js";

/** Everything that the bot does. A message is offered to them in this order. */
export const FEATURES: readonly FeatureFactory[] = [
  // Following a session.
  requestCards,
  promptTyping,
  promptNotices,
  promptEdits,
  delivery,
  jumpToLive,
  statusBubble,
  typingIndicator,
  adoption,
  topicTitles,
  chatChanges,
  commandMenu,

  // Starting, commands and recovery.

  // Screen, keys, files, review, voice and shell.
];
