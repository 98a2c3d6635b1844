import * as z from "zod";
import type { Bot } from "../bot.js";
import { Pieces } from "../inbox/pieces.js";
import type { Slot } from "../memory.js";
import type { Place } from "../place.js";

const SentFile = z.object({ fileId: z.string(), name: z.string(), size: z.number() });
export type SentFile = z.infer<typeof SentFile>;

/** One message or album. */
export const Upload = z.object({
  messageId: z.number(),
  files: z.array(SentFile),
  text: z.string(),
  pieces: Pieces,
  writtenAt: z.number(),
  late: z.boolean(),
});
export type Upload = z.infer<typeof Upload>;

/** Until an agent runs, it is not known which folder they belong in. */
export const heldUploads = (bot: Bot): Slot<Upload> => bot.memory.slot("files.held", Upload);

/** Gives how many there were. */
export function dropHeldUploads(bot: Bot, place: Place): number {
  const held = heldUploads(bot);
  const all = held.all(place);
  for (const { key } of all) held.delete(place, key);
  return all.length;
}
