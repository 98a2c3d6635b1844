import type { ChatMember } from "@grammyjs/types";
import type { BotApi } from "../bot-api/api.js";
import { BotApiError, failedWith } from "../bot-api/errors.js";

/** Something in Telegram that the user has to change. */
export interface Obstacle {
  /** False when only a lesser feature is lost. */
  blocking: boolean;
  message: string;
  remedy: string;
}

export interface BotIdentity {
  id: number;
  username: string;
  /** Threaded Mode, which gives a private chat topics. */
  hasPrivateTopics: boolean;
  /** While one is set, Telegram refuses polling. */
  webhookHost: string | null;
}

export interface ChatReport {
  /** Differs from the id that was asked for when the group has become a supergroup. */
  chatId: number;
  title: string;
  obstacles: Obstacle[];
}

const blocking = (message: string, remedy: string): Obstacle => ({ blocking: true, message, remedy });

/** Neither this nor `inspectChat` polls or posts, so both are safe beside a running bot. */
export async function inspectBot(api: BotApi): Promise<BotIdentity | Obstacle> {
  try {
    const [me, { url }] = await Promise.all([api.call("getMe", {}), api.call("getWebhookInfo", {})]);
    return {
      id: me.id,
      username: me.username,
      hasPrivateTopics: me.has_topics_enabled,
      // The rest of the address is often a secret.
      webhookHost: url ? new URL(url).host : null,
    };
  } catch (error) {
    if (failedWith(error, "unauthorized")) {
      return blocking(
        "Telegram refused the bot token.",
        "Copy it again from @BotFather (/mybots, API Token).",
      );
    }
    if (!(error instanceof BotApiError)) throw error;
    return blocking(
      `Telegram cannot be reached: ${error.description}.`,
      "Check the network, HTTPS_PROXY and CCGRAM_TELEGRAM_API_URL.",
    );
  }
}

export async function inspectChat(api: BotApi, bot: BotIdentity, chatId: number): Promise<ChatReport> {
  try {
    const chat = await api.call("getChat", { chat_id: chatId });
    if (chat.type === "private") {
      const obstacles = bot.hasPrivateTopics ? [] : [noPrivateTopics(bot)];
      return { chatId, title: `your chat with @${bot.username}`, obstacles };
    }
    const title = JSON.stringify(chat.title);
    const member = await api.call("getChatMember", { chat_id: chatId, user_id: bot.id });
    const noTopics = blocking(
      `The group ${title} has no topics.`,
      "Open the group, Edit, and turn Topics on.",
    );
    return {
      chatId,
      title,
      obstacles: [...(chat.is_forum ? [] : [noTopics]), ...missingRights(member, title)],
    };
  } catch (error) {
    if (failedWith(error, "migrated") && error.details.migratedTo) {
      return inspectChat(api, bot, error.details.migratedTo);
    }
    if (!failedWith(error, "removed")) throw error;
    return { chatId, title: String(chatId), obstacles: [notInChat(`${chatId} (${error.description})`)] };
  }
}

const noPrivateTopics = (bot: BotIdentity): Obstacle =>
  blocking(
    `A private chat with @${bot.username} has no topics.`,
    "Turn Threaded Mode on in @BotFather (Bot Settings), or use a group.",
  );

const notInChat = (chat: string): Obstacle =>
  blocking(
    `The bot is not in the chat ${chat}.`,
    "Add it again, or choose a chat with `ccgram setup --pair`.",
  );

function missingRights(member: ChatMember, title: string): Obstacle[] {
  if (member.status === "left" || member.status === "kicked") return [notInChat(title)];
  if (member.status !== "administrator") {
    return [
      blocking(
        `The bot is not an administrator of ${title}, so it sees no messages and makes no topics.`,
        "Open the group, Edit, Administrators, and add it with Manage Topics, Delete Messages and Pin Messages.",
      ),
    ];
  }
  const rights = [
    { held: member.can_manage_topics, name: "Manage Topics", loss: "make topics", blocking: true },
    { held: member.can_delete_messages, name: "Delete Messages", loss: "delete topics", blocking: false },
    { held: member.can_pin_messages, name: "Pin Messages", loss: "pin its panel", blocking: false },
  ];
  return rights
    .filter(({ held }) => !held)
    .map(({ name, loss, blocking }) => ({
      blocking,
      message: `The bot lacks the right ${name} in ${title}, so it cannot ${loss}.`,
      remedy: `Open the group, Edit, Administrators, choose the bot and turn ${name} on.`,
    }));
}
