import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Update } from "@grammyjs/types";
import type { BotApi } from "../bot-api/api.js";
import { failedWith } from "../bot-api/errors.js";
import { ALLOWED_UPDATES } from "../inbox/poller.js";
import type { BotIdentity } from "./inspect.js";

export type Start =
  | { type: "user"; userId: number; name: string; chatId: number }
  /** An anonymous administrator, who looks the same as every other. */
  | { type: "anonymous" };

export interface Pairing {
  /** What `/start` must be followed by. It lasts as long as this object. */
  code: string;
  privateLink: string;
  /** Adds the bot to a group, with the rights that it needs. */
  groupLink: string;
  /** Null when none came in time. The code belongs to the first user who sends it. */
  nextStart(timeoutMs: number): Promise<Start | null>;
  /** Posts a message with a button. The result resolves to whether one of the users pressed it in time. */
  sendTest(chatId: number, userIds: readonly number[]): Promise<(timeoutMs: number) => Promise<boolean>>;
}

export interface PairingOptions {
  api: BotApi;
  bot: BotIdentity;
  /** What these users wrote while the daemon was down stays with Telegram, for the daemon to deliver. */
  knownUsers: readonly number[];
}

const BATCH = 100;
const POLL_SECONDS = 25;
const RETRY_MS = 500;

/** Polls, so no daemon may be running with this token. */
export function openPairing({ api, bot, knownUsers }: PairingOptions): Pairing {
  const code = randomBytes(8).toString("hex");
  const seen = new Set<number>();
  let offset: number | undefined;
  let owner: number | undefined;

  const isStart = ({ message }: Update): boolean =>
    new RegExp(`^/start(@\\w+)? +${code}$`).test(message?.text ?? "");
  const isForDaemon = (update: Update): boolean =>
    !isStart(update) && knownUsers.includes((update.message ?? update.edited_message)?.from?.id ?? 0);

  /** Asking for an offset discards all before it, so the offset never passes an update that is the daemon's. */
  async function poll(timeout: number): Promise<Update[]> {
    const payload = { offset, limit: BATCH, timeout, allowed_updates: ALLOWED_UPDATES };
    try {
      return await api.call("getUpdates", payload, { timeoutMs: (timeout + 10) * 1000 });
    } catch (error) {
      if (failedWith(error, "unreachable", "unconfirmed", "throttled")) return [];
      if (!failedWith(error, "conflict")) throw error;
      throw new Error("Another program is polling with this bot token. Stop it, then run this again.");
    }
  }

  async function next<Found>(
    timeoutMs: number,
    read: (update: Update) => Found | null,
  ): Promise<Found | null> {
    const deadline = performance.now() + timeoutMs;
    while (performance.now() < deadline) {
      const updates = await poll(Math.min(POLL_SECONDS, Math.ceil((deadline - performance.now()) / 1000)));
      let held = false;
      for (const update of updates) {
        held ||= isForDaemon(update);
        if (!held) offset = update.update_id + 1;
        const found = seen.has(update.update_id) ? null : read(update);
        seen.add(update.update_id);
        if (found !== null) return found;
      }
      if (updates.length === BATCH && updates[0] && isForDaemon(updates[0])) {
        throw new Error("Many of your messages are waiting for ccgram. Start it once, then run this again.");
      }
      if (held || updates.length === 0) await sleep(RETRY_MS);
    }
    return null;
  }

  function readStart(update: Update): Start | null {
    const { message } = update;
    if (!message || !isStart(update)) return null;
    if (message.sender_chat || message.from.is_bot) return { type: "anonymous" };
    // Everyone in a group can read the code once it has been sent there.
    owner ??= message.from.id;
    if (message.from.id !== owner) return null;
    return { type: "user", userId: owner, name: message.from.first_name, chatId: message.chat.id };
  }

  return {
    code,
    privateLink: `https://t.me/${bot.username}?start=${code}`,
    groupLink: `https://t.me/${bot.username}?startgroup=${code}&admin=manage_topics+delete_messages+pin_messages`,
    nextStart: (timeoutMs) => next(timeoutMs, readStart),
    async sendTest(chat_id, userIds) {
      const { message_id } = await api.call("sendMessage", {
        chat_id,
        text: "👋 This is ccgram. Press the button to finish the set-up.",
        reply_markup: { inline_keyboard: [[{ text: "Finish", callback_data: `setup:${code}` }]] },
      });
      return async (timeoutMs) => {
        const tap = await next(timeoutMs, ({ callback_query: query }) =>
          query?.data === `setup:${code}` && userIds.includes(query.from.id) ? query : null,
        );
        // The press has arrived, whatever becomes of the answer.
        if (tap) await api.call("answerCallbackQuery", { callback_query_id: tap.id }).catch(() => false);
        const text = tap
          ? "✅ ccgram is set up. Each of your agents gets a topic here."
          : "👋 This is ccgram.";
        await api.call("editMessageText", { chat_id, message_id, text });
        // Confirms what was read, so that the daemon does not meet it again.
        await poll(0);
        return tap !== null;
      };
    },
  };
}
