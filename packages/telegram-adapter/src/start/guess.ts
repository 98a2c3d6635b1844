import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Slot } from "../memory.js";
import type { Place } from "../place.js";

/** A typed line whose second word was taken for a project, though it may be the first of the instruction. */
const Guess = z.object({
  messageId: z.number(),
  /** The instruction with that word. */
  sentence: z.string(),
  declined: z.boolean(),
});

export const guesses = (bot: Bot): Slot<z.infer<typeof Guess>> => bot.memory.slot("start.guess", Guess);

/** The user looks for another folder, so the word goes back into the message that waits. */
export function declineGuess(bot: Bot, place: Place): void {
  const guess = guesses(bot).get(place);
  const prompt = bot.prompts.waiting(place).find(({ messageId }) => messageId === guess?.messageId);
  if (!guess || guess.declined || !prompt) return;
  bot.prompts.update(prompt.id, { text: guess.sentence });
  guesses(bot).set(place, { ...guess, declined: true });
}
