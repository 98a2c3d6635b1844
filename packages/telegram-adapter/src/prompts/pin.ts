import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Slot } from "../memory.js";
import type { Place } from "../place.js";
import { agentLabel } from "../wording.js";

/** The provider that alone may take a topic's prompts. */
export const pins = (bot: Bot): Slot<string> => bot.memory.slot("prompts.pin", z.string());

/** Why a pinned topic's prompts wait. */
export async function explainPin(bot: Bot, pinned: string, { provider }: Session): Promise<string> {
  const host = await bot.sessions.host();
  const [wanted, inFront] = [agentLabel(pinned, host), agentLabel(provider, host)];
  return `This topic is pinned to ${wanted}, but ${inFront} is in front. Release it with /agent.`;
}

/** Whoever chooses another provider from the topic means to talk to it. */
export function unpinUnless(bot: Bot, place: Place, provider: string): void {
  if (pins(bot).get(place) === provider) return;
  pins(bot).delete(place);
  bot.notify("onPromptsChanged", place);
}
