import { ProtocolError } from "@ccgram/protocol";
import type { Logger } from "@ccgram/session-core/ports";
import { BotApiError } from "../bot-api/errors.js";

/** What to tell the user about a handler that threw. Anything unexpected is logged too. */
export function explain(error: unknown, logger: Logger): string {
  if (error instanceof ProtocolError) return error.message;
  logger.error({ err: error }, "Telegram: an update could not be handled");
  return error instanceof BotApiError
    ? `Telegram refused: ${error.description}`
    : "That did not work. The log has the details.";
}
