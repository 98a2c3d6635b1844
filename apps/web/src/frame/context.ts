import type { Client, LiveSessions } from "@ccgram/client";
import type { ActionIntent, HostInfo, Session } from "@ccgram/protocol";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Outbox } from "../composer/outbox.js";
import type { Router } from "./router.js";

/** What every screen of a signed-in console can use. */
export interface Services {
  client: Client;
  live: LiveSessions;
  outbox: Outbox;
  router: Router;
  host: HostInfo | undefined;
  /** Shows a line of text, or an error's message, for a few seconds. */
  notify(this: void, what: unknown): void;
}

export const ServicesContext = createContext<Services | null>(null);

export const useServices = (): Services => useContext(ServicesContext)!;

export const messageOf = (what: unknown): string => (what instanceof Error ? what.message : String(what));

export const UNKNOWN_OUTCOME = "It may or may not have been typed. Look at the terminal.";

/** Rejects unless the action reached the terminal. A tap is not retried for long: the screen moves on. */
export async function act(client: Client, session: Session, intent: ActionIntent): Promise<void> {
  const { outcome, error } = await client.act(session, intent, { retryForMs: 3000 });
  if (outcome === "unknown") throw new Error(UNKNOWN_OUTCOME);
  if (outcome === "rejected") throw new Error(error?.message ?? "Nothing was typed.");
}
