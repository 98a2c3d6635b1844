import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Slot } from "../memory.js";
import { EVERYWHERE } from "../place.js";
import { Draft } from "./choice.js";

const MAX_FAVOURITES = 5;

const Habits = z.object({
  starred: z.array(z.string()),
  recent: z.array(z.string()),
  last: Draft.nullable(),
});
type Habits = z.infer<typeof Habits>;

const slot = (bot: Bot): Slot<Habits> => bot.memory.slot("start.habits", Habits);

export const habitsOf = (bot: Bot, userId: number): Habits =>
  slot(bot).get(EVERYWHERE, String(userId)) ?? { starred: [], recent: [], last: null };

function change(bot: Bot, userId: number, changes: Partial<Habits>): void {
  slot(bot).set(EVERYWHERE, { ...habitsOf(bot, userId), ...changes }, String(userId));
}

export function setStar(bot: Bot, userId: number, path: string, star: boolean): void {
  const others = habitsOf(bot, userId).starred.filter((each) => each !== path);
  change(bot, userId, { starred: star ? [path, ...others] : others });
}

/** A branch, a title and a conversation belong to one session, so they are not kept. */
export function rememberStart(bot: Bot, userId: number, draft: Draft & { directory: string }): void {
  const { directory, provider, mode = "normal", worktree = false, workspaceId = null } = draft;
  const recent = [...new Set([directory, ...habitsOf(bot, userId).recent])].slice(0, MAX_FAVOURITES);
  change(bot, userId, { recent, last: { directory, provider, mode, worktree, workspaceId } });
}

export const folderExists = (bot: Bot, path: string): Promise<boolean> =>
  bot.sessions.workspace.findProjects(path).then((found) => found.length > 0);

/** Starred folders, then recent ones, of those that still exist. */
export async function favouritesOf(bot: Bot, userId: number): Promise<string[]> {
  const { starred, recent } = habitsOf(bot, userId);
  const paths = [...new Set([...starred, ...recent])];
  const exists = await Promise.all(paths.map((path) => folderExists(bot, path)));
  return paths.filter((_, index) => exists[index]).slice(0, MAX_FAVOURITES);
}

export function importFavourites(bot: Bot): void {
  for (const { userId, starred, recent } of bot.options.imported?.favourites ?? []) {
    if (slot(bot).get(EVERYWHERE, String(userId))) continue;
    change(bot, userId, { starred: [...starred], recent: [...recent] });
  }
}
