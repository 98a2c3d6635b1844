import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { placeKey, type Place } from "../place.js";
import { hasEnded } from "../session-kind.js";
import type { Prompt } from "./queue.js";

interface Staleness {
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
  const ended = new Set<string>();
  /** Since ccgram last ran. */
  const changed = new Set<string>();
  const commandAt = new Map<string, number>();

  function noteChange(place: Place): void {
    const commandAge = performance.now() - (commandAt.get(placeKey(place)) ?? -Infinity);
    commandAt.delete(placeKey(place));
    if (commandAge < OWN_CHANGE_MS) return;
    changed.add(placeKey(place));
    for (const prompt of bot.prompts.waiting(place)) {
      if (!prompt.confirmed) bot.prompts.update(prompt.id, { state: "asking" });
    }
  }

  return {
    observe(place, session) {
      const key = placeKey(place);
      if (hasEnded(session)) {
        ended.add(key);
        commandAt.delete(key);
        return;
      }
      if (ended.delete(key)) {
        // An agent that is back takes prompts before it is known which conversation it has.
        seen.delete(key);
        lastSeen.delete(place);
        return noteChange(place);
      }
      // While an agent starts, the session still shows the conversation of the one before it.
      const current = session.status.state === "starting" ? undefined : session.conversation?.id;
      if (current === undefined || seen.get(key) === current) return;
      const before = lastSeen.get(place);
      seen.set(key, current);
      lastSeen.set(place, current);
      if (before !== null && before !== current) noteChange(place);
    },
    expectChange: (place) => void commandAt.set(placeKey(place), performance.now()),
    needsConfirmation(prompt) {
      // One with a notice has waited in plain sight, where it could be cancelled.
      if (prompt.confirmed || prompt.noticeId !== null) return false;
      if (Date.now() - prompt.writtenAt > STALE_MS) return true;
      return prompt.late && (runsCommand(prompt) || changed.has(placeKey(prompt)));
    },
  };
}
