import type { Session } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import { refusal } from "../cards.js";
import { hasEnded, type Visit } from "../inbox/incoming.js";

/** The shell that an agent left behind is not one, until the user keeps it. */
export function isPlainShell(session: Session | null): boolean {
  return session !== null && session.shell !== null && !hasEnded(session);
}

export function requireShell({ session }: Visit): Session {
  if (session && isPlainShell(session)) return session;
  throw refusal("This topic no longer talks to a shell.");
}

/** Queues a command that the user has just confirmed. */
export function runConfirmed(bot: Bot, visit: Visit, command: string): void {
  requireShell(visit);
  bot.prompts.submit({ ...visit, key: visit.id, kind: "shell", text: command });
}
