import type { Bot } from "./bot.js";
import type { Button, Keyboard } from "./buttons/kinds.js";
import type { Visit } from "./inbox/incoming.js";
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
