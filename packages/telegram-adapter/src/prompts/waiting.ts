import type { Bot } from "../bot.js";
import { dropHeldUploads } from "../files/held.js";
import type { Place } from "../place.js";
import { counted } from "../wording.js";
import type { Prompt } from "./queue.js";

/** A waiting message's reaction says that it is on its way. */
function clearReaction(bot: Bot, prompt: Prompt): void {
  bot.tasks.run("reacting", () => bot.chat.react(prompt, prompt.messageId, null));
}

export function dropPrompt(bot: Bot, prompt: Prompt): void {
  bot.prompts.update(prompt.id, { state: "cancelled" });
  clearReaction(bot, prompt);
}

/** Empties the topic's queue, and gives the line that says so. */
export function dropWaiting(bot: Bot, place: Place): string | null {
  const dropped = bot.prompts.cancel(place);
  for (const prompt of dropped) clearReaction(bot, prompt);
  const count = dropped.length + dropHeldUploads(bot, place);
  return count > 0 ? `${counted(count, "message")} not sent.` : null;
}

/** The line that reassures whoever wrote before an agent was there. */
export function keptLine(bot: Bot, place: Place): string | null {
  const count = bot.prompts.waiting(place).length;
  if (count === 0) return null;
  return `${count === 1 ? "Your message is" : `Your ${count} messages are`} kept until the agent is ready.`;
}
