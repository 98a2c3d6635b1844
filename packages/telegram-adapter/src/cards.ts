import { ProtocolError, type HostInfo } from "@ccgram/protocol";
import type { Bot } from "./bot.js";
import type { Button, Keyboard } from "./buttons/kinds.js";
import { dropHeldUploads } from "./files/held.js";
import { inSession, type InSession, type Visit } from "./inbox/incoming.js";
import type { Place } from "./place.js";
import type { Text } from "./text/index.js";

/** One step of a dialogue. */
export interface Card {
  text: Text;
  buttons?: Keyboard;
}

/** Turns a message into the card, or sends the card if there is no such message. Gives the message's id. */
export async function present(bot: Bot, place: Place, messageId: number | null, card: Card): Promise<number> {
  const options = { buttons: card.buttons };
  if (messageId !== null && (await bot.chat.edit(place, messageId, card.text, options))) return messageId;
  return bot.chat.send(place, card.text, options);
}

/** Answers a command with a new message. */
export async function reply(bot: Bot, visit: Visit, card: Card): Promise<void> {
  await present(bot, visit.place, null, card);
}

/** Answers a tap in the message that was tapped. */
export async function redraw(bot: Bot, tap: Visit, card: Card): Promise<void> {
  await present(bot, tap.place, tap.messageId, card);
}

/** Deleting costs no budget, but a message older than 48 hours can only lose its buttons. */
export async function withdraw(bot: Bot, place: Place, messageId: number): Promise<void> {
  if (await bot.chat.remove(place, messageId)) return;
  bot.tasks.run("taking buttons away", () =>
    bot.chat.editButtons(place, messageId, [], { priority: "status" }),
  );
}

export function rowsOf<Item>(items: readonly Item[], width: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / width) }, (_, row) =>
    items.slice(row * width, (row + 1) * width),
  );
}

/** A page of a list, and the row that leads to its neighbours. A list that has shrunk shows its last page. */
export function pageOf<Item>(
  all: readonly Item[],
  wanted: number,
  size: number,
  turnTo: (label: string, page: number) => Button,
): { items: Item[]; turns: Button[] } {
  const count = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(wanted, count - 1);
  return {
    items: all.slice(page * size, (page + 1) * size),
    turns: [
      ...(page > 0 ? [turnTo(`◀ ${page}/${count}`, page - 1)] : []),
      ...(page < count - 1 ? [turnTo(`${page + 2}/${count} ▶`, page + 1)] : []),
    ],
  };
}

export const refusal = (reason: string): ProtocolError => new ProtocolError("invalid_request", reason);

export function requireSession<V extends Visit>(visit: V): InSession<V> {
  if (inSession(visit)) return visit;
  throw refusal("There is no session here. Use this in a session's topic.");
}

export const shortPath = (path: string, { home }: HostInfo): string =>
  path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;

export const agentLabel = (name: string, { agents }: HostInfo): string =>
  agents.find((agent) => agent.name === name)?.label ?? "Terminal";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Empties the topic's queue, and gives the line that says so. */
export function dropWaiting(bot: Bot, place: Place): string | null {
  const dropped = bot.prompts.cancel(place);
  // Their reaction says that they are on their way.
  for (const { messageId } of dropped)
    bot.tasks.run("reacting", () => bot.chat.react(place, messageId, null));
  const count = dropped.length + dropHeldUploads(bot, place);
  return count > 0 ? `${counted(count, "message")} not sent.` : null;
}

/** The line that reassures whoever wrote before an agent was there. */
export function keptLine(bot: Bot, place: Place): string | null {
  const count = bot.prompts.waiting(place).length;
  if (count === 0) return null;
  return `${count === 1 ? "Your message is" : `Your ${count} messages are`} kept until the agent is ready.`;
}
