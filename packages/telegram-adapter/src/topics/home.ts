import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Slot } from "../memory.js";
import { EVERYWHERE, generalOf } from "../place.js";

/** The chat that a user confirmed as home. */
export const confirmedHome = (bot: Bot): Slot<number> => bot.memory.slot("home.confirmed", z.number());

/** The new id of a group that became a supergroup. */
export const migrations = (bot: Bot): Slot<number> => bot.memory.slot("home.migrated", z.number());

/** The user who began to use the bot in a group, and so chose who reads it. */
export const openers = (bot: Bot): Slot<number> => bot.memory.slot("home.opener", z.number());

export function noteOpener(bot: Bot, chatId: number, userId: number): void {
  if (chatId < 0 && openers(bot).get(generalOf(chatId)) === null) openers(bot).set(generalOf(chatId), userId);
}

const current = (bot: Bot, chatId: number): number => migrations(bot).get(generalOf(chatId)) ?? chatId;

/** Where adopted sessions get their topics. */
export function homeChat(bot: Bot): number | null {
  const chatId = [bot.options.groupId, bot.options.homeChatId, confirmedHome(bot).get(EVERYWHERE)].find(
    (id) => id && allowsChat(bot, id),
  );
  return chatId ? current(bot, chatId) : null;
}

/** With a configured group, other groups are ignored. Private chats never are. */
export function acceptsChat(bot: Bot, chatId: number): boolean {
  const { groupId } = bot.options;
  return groupId === undefined || chatId > 0 || chatId === groupId || chatId === current(bot, groupId);
}

/** Whether sessions may be shown there. A private chat's id is its user's. */
export function allowsChat(bot: Bot, chatId: number): boolean {
  const { allowedUsers, groupId } = bot.options;
  if (chatId > 0) return allowedUsers.includes(chatId);
  if (groupId !== undefined) return acceptsChat(bot, chatId);
  const opener = openers(bot).get(generalOf(chatId));
  return opener === null || allowedUsers.includes(opener);
}
