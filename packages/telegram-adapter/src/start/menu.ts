import { basename } from "node:path";
import type { HostInfo, Session } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import type { Button } from "../buttons/kinds.js";
import { pageOf, type Card } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import { bold, code, concat, lines } from "../text/index.js";
import { agentLabel } from "../wording.js";
import { exampleLine, startableAgents } from "./agents.js";
import { ask, bindTo, browse, goTo, listPast, type Draft } from "./choice.js";
import { folderExists, habitsOf } from "./habits.js";

const WINDOWS_PER_PAGE = 5;

/** Sessions that have no topic in this chat: agents first, and of those the most recently active. */
export async function unboundSessions(bot: Bot, chatId: number): Promise<Session[]> {
  const isShell = (session: Session): number => Number(session.shell !== null);
  return (await bot.sessions.list())
    .filter(({ id }) => !bot.topics.ofSession(id).some((topic) => topic.chatId === chatId))
    .sort((a, b) => isShell(a) - isShell(b) || b.lastActivity.localeCompare(a.lastActivity));
}

export function describeDraft({ provider = "", directory = "", ...draft }: Draft, host: HostInfo): string {
  const extras = `${draft.worktree ? " 🌿" : ""}${draft.mode === "yolo" ? " 🎲 YOLO" : ""}`;
  return `${agentLabel(provider, host)}${extras} in ${directory === host.home ? "~" : basename(directory)}`;
}

async function sameAsLastTime(bot: Bot, userId: number, host: HostInfo, fresh: Draft): Promise<Button[]> {
  const { last } = habitsOf(bot, userId);
  if (!last?.directory || !(await folderExists(bot, last.directory))) return [];
  if (!startableAgents(bot, host).some(({ name }) => name === last.provider)) return [];
  return [goTo(`▶ Same as last time: ${describeDraft(last, host)}`, ask({ ...last, ...fresh }), "primary")];
}

/** Null when there is nothing to offer but a new session. */
export async function menuCard(
  bot: Bot,
  { place, userId }: Visit,
  page: number,
  host: HostInfo,
  fresh: Draft,
): Promise<Card | null> {
  const same = await sameAsLastTime(bot, userId, host, fresh);
  const windows = await unboundSessions(bot, place.chatId);
  if (same.length === 0 && windows.length === 0) return null;
  const { items, turns } = pageOf(windows, page, WINDOWS_PER_PAGE, (label, next) =>
    goTo(label, { type: "menu", page: next }),
  );
  return {
    text: lines(
      bold("What should run here?"),
      concat("Or say it in one line: ", code(exampleLine(bot, host))),
    ),
    buttons: [
      same,
      ...items.map(({ id, title, provider }) => [bindTo(`🖥 ${title} · ${agentLabel(provider, host)}`, id)]),
      turns,
      [goTo("📁 New session", browse(fresh)), listPast("⏪ Resume", { provider: null, page: 0 })],
    ],
  };
}
