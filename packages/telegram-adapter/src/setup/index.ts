export { createBotApi, type BotApi } from "../bot-api/api.js";
export { inspectBot, inspectChat, type BotIdentity, type ChatReport, type Obstacle } from "./inspect.js";
export { openPairing, type Pairing, type PairingOptions, type Start } from "./pairing.js";
export { rememberedTopics, type RememberedTopic } from "./remembered.js";
