import type { Client, LiveSessions } from "@ccgram/client";
import type { HostInfo } from "@ccgram/protocol";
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
