import type { BotApi } from "../bot-api/api.js";
import { BotApiError } from "../bot-api/errors.js";

export const NOT_ALLOWED = "This chat is not allowed by ALLOWED_USERS or CCGRAM_GROUP_ID.";

/**
 * A topic stays bound when the settings stop allowing its chat. Calls to it fail as if the bot had been removed,
 * so its replies are kept and a slip in the settings loses nothing.
 */
export function onlyTo(allows: (chatId: number) => boolean, api: BotApi): BotApi {
  return {
    ...api,
    call: (method, payload, options) =>
      "chat_id" in payload && !allows(Number(payload.chat_id))
        ? Promise.reject(new BotApiError("removed", method, NOT_ALLOWED))
        : api.call(method, payload, options),
  };
}
