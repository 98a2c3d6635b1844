import type { Bot } from "../bot.js";
import { BotApiError } from "../bot-api/errors.js";
import { refusal } from "../refusals.js";

export const MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024;
export const DOWNLOAD_LIMIT = "Telegram lets a bot download at most 20 MB.";

/** Rejects with words for the user. */
export async function download(bot: Bot, fileId: string): Promise<Buffer> {
  try {
    return await bot.api.download(fileId);
  } catch (error) {
    if (!(error instanceof BotApiError) || error.kind === "stopped") throw error;
    throw refusal(
      /too big/i.test(error.description) ? DOWNLOAD_LIMIT : `The download failed: ${error.description}`,
    );
  }
}

export function sizeInWords(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 * 1024 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}
