import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { placeKey, type Place } from "../place.js";
import type { Prompt } from "./queue.js";

export interface Staleness {
  /** Prompts that wait while another conversation takes over are put back to their sender as a question. */
  observe(place: Place, session: Session): void;
  /** A command from the chat, such as `/clear`, was typed: a change that follows is what the user wanted. */
  expectChange(place: Place): void;
  needsConfirmation(prompt: Prompt): boolean;
}

export const STALE_MS = 10 * 60_000;
const OWN_CHANGE_MS = 30_000;

export const runsCommand = ({ kind, text, literal }: Prompt): boolean =>
  kind === "shell" || (!literal && text.startsWith("!"));

export function watchStaleness(bot: Bot): Staleness {
  const lastSeen = bot.memory.slot("prompts.conversation", z.string());
  const seen = new Map<string, string>();
  const changedWhileDown = new Set<string>();
  const commandAt = new Map<string, number>();

  return {
    observe(place, { conversation }) {
      const key = placeKey(place);
      if (!conversation || seen.get(key) === conversation.id) return;
      const before = lastSeen.get(place);
      const isFirstLook = !seen.has(key);
      seen.set(key, conversation.id);
      lastSeen.set(place, conversation.id);
      if (before === null || before === conversation.id) return;
      if (performance.now() - (commandAt.get(key) ?? -Infinity) < OWN_CHANGE_MS) return;
      if (isFirstLook) changedWhileDown.add(key);
      for (const prompt of bot.prompts.waiting(place)) {
        if (!prompt.confirmed) bot.prompts.update(prompt.id, { state: "asking" });
      }
    },
    expectChange: (place) => void commandAt.set(placeKey(place), performance.now()),
    needsConfirmation(prompt) {
      // One with a notice has waited in plain sight, where it could be cancelled.
      if (prompt.confirmed || prompt.noticeId !== null) return false;
      if (Date.now() - prompt.writtenAt > STALE_MS) return true;
      return prompt.late && (runsCommand(prompt) || changedWhileDown.has(placeKey(prompt)));
    },
  };
}
