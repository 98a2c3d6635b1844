import type { Sessions } from "@ccgram/session-core";
import type { Logger } from "@ccgram/session-core/ports";

/** Who opened the Mini App. */
export interface SignedIn {
  userId: number;
  /** Shown in the list of devices. */
  name: string;
  /** The same for one opening of the app, so that a revoked one cannot sign in again. */
  launchId: string;
}

export interface ApiOptions {
  sessions: Sessions;
  /** The state folder. The adapter keeps `api.sqlite3`, `api-uploads/` and `run/` in it. */
  directory: string;
  /** Reported by `/v1/meta`. */
  version: string;
  logger?: Logger;
  /** Exact `Host` values. They replace the default, which is loopback at the port that was reached. */
  hosts?: readonly string[];
  /** Exact `Origin` values, besides the server's own. */
  origins?: readonly string[];
  /** Where a tunnel makes the server public. Its host and origin are accepted. */
  publicUrl?: string;
  /** Checks a Mini App's `initData`; null refuses. Without it there is no Mini App sign-in. */
  signIn?(this: void, initData: string): SignedIn | null | Promise<SignedIn | null>;
  /** A sign-in of any other user that an earlier run gave out is revoked. */
  allowedUsers?: readonly number[];
}

export interface ServeOptions extends ApiOptions {
  /** TCP addresses, besides the local socket. Port 0 picks a free one. */
  listen?: readonly { host: string; port: number }[];
  /** A folder with the web console, served without a token. */
  webRoot?: string;
  /** Served as `POST /v1/owner/<name>`, on the local socket only. Each takes and gives JSON. `urls` is built in. */
  ownerRoutes?: Readonly<Record<string, (body: Record<string, unknown>) => unknown>>;
}
