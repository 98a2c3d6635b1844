export { createClient, type Client, type ActOptions } from "./client.js";
export { followSessions, type LiveSessions, type FollowListener } from "./follow.js";
export type { LiveConversation, ConversationOptions } from "./conversation.js";
export { ApiError } from "./errors.js";
export type { Stream, StreamListener, Connection, TerminalWatch } from "./stream.js";
export type { AttachedTerminal, AttachListener } from "./attach.js";
export type { ClientOptions, FetchAnswer, FetchInit, Socket } from "./transport.js";
