export { startTelegram, type GroupOptions, type TelegramEmulator, type TelegramOptions } from "./emulator.js";
export type { Chat } from "./people/chat.js";
export type { Topic } from "./people/topic.js";
export type { Attachment, Pattern, SayOptions, Thread } from "./people/thread.js";
export type { BotRights, CallbackAnswer, ChatMessage, StoredFile, Tap } from "./state/model.js";
export type { Fault, FaultOptions, PlannedFault } from "./server/faults.js";
export type { Call } from "./server/server.js";
export type { FloodLimits } from "./state/flood.js";
