import type { Connection } from "@ccgram/telegram-adapter";
import { proxyAgent } from "./proxy.js";
import type { Settings } from "./settings/schema.js";

/** How to reach the Bot API. */
export async function connectionOf(token: string, settings: Settings): Promise<Connection> {
  const apiRoot = settings.CCGRAM_TELEGRAM_API_URL;
  return { token, apiRoot, agent: await proxyAgent(apiRoot, settings) };
}
