import { Request } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Slot } from "../memory.js";

const RequestCard = z.object({
  messageId: z.number(),
  sentAt: z.number(),
  request: Request,
  /** Null for the agent's own pane. */
  paneName: z.string().nullable(),
  ticked: z.array(z.string()),
  keyPad: z.boolean(),
  /** The user chose to type an answer. */
  typing: z.boolean(),
  /** What was chosen on this card. */
  answer: z.string().nullable(),
  /** What it shows now. */
  digest: z.string(),
});
export type RequestCard = z.infer<typeof RequestCard>;
export type CardState = Pick<RequestCard, "request" | "paneName" | "ticked" | "keyPad" | "typing">;

/** The cards that are open in each topic, by request id. */
export const openCards = (bot: Bot): Slot<RequestCard> => bot.memory.slot("requests.card", RequestCard);
