import type { Session } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import type { Visit } from "../inbox/incoming.js";
import { refusal } from "../refusals.js";
import { isPlainShell } from "../session-kind.js";

export function requireShell({ session }: Visit): Session {
  if (session && isPlainShell(session)) return session;
  throw refusal("This topic no longer talks to a shell.");
}

/** In a shell's topic a leading `!` only says that the rest is to run as typed. */
export const withoutBang = (text: string): string => text.replace(/^!\s*/, "");

/** Queues a command that the user has just confirmed. */
export function runConfirmed(bot: Bot, visit: Visit, command: string): void {
  requireShell(visit);
  bot.prompts.submit({ ...visit, key: visit.id, kind: "shell", text: command });
}
