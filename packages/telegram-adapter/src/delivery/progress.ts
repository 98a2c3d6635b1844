import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Slot } from "../memory.js";

const Jump = z.object({ cursor: z.string(), skipped: z.string(), confirmedAt: z.number() });
export type Jump = z.infer<typeof Jump>;

/** A confirmed Jump to live whose notice Telegram has not acknowledged yet. */
export const pendingJumps = (bot: Bot): Slot<Jump> => bot.memory.slot("delivery.jump", Jump);

/** When the topic got its session. */
export const boundTimes = (bot: Bot): Slot<number> => bot.memory.slot("delivery.bound", z.number());
