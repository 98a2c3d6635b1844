import type { Scratch } from "@ccgram/agent-lab";
import type { Multiplexer } from "@ccgram/session-core/ports";

/** What a backend talks to. One whose terminals live in its own process has only `connect`. */
export interface Server {
  /** A new client of the same server. */
  connect(): Multiplexer;
  /** A command that gives the agent after it an identity, where the backend needs one. */
  prelude?: () => string;
  /** Makes the server unreachable, with its terminals alive, and returns the way back. */
  cutOff?: () => Promise<() => Promise<void>>;
}

/** Starts a private server or a stand-in, which ends with the scratch. */
export type StartServer<Extra = unknown> = (scratch: Scratch) => Promise<Server & Extra>;
