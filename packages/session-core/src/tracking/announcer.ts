import { isDeepStrictEqual } from "node:util";
import type { Session } from "@ccgram/protocol";
import type { Description } from "./describe.js";
import type { Services } from "./services.js";

const isBusy = (session: Session | null): boolean =>
  session?.status.state === "working" || session?.status.state === "blocked";

/** Holds a session as last published, and publishes what changes. */
export class Announcer {
  session: Session | null = null;
  #listed = false;
  #busy = false;

  constructor(private readonly services: Pick<Services, "hub" | "onTurn">) {}

  /** Whether adapters know of it. */
  get listed(): boolean {
    return this.#listed;
  }

  update(
    description: Description,
    { listed, lastMessageMs }: { listed: boolean; lastMessageMs: number },
  ): Session {
    const { hub } = this.services;
    const previous = this.session;
    const now = new Date().toISOString();
    const sameStatus =
      previous !== null &&
      isDeepStrictEqual({ ...description.status, since: previous.status.since }, previous.status);
    const status = sameStatus ? previous.status : { ...description.status, since: now };
    const messageTime = new Date(lastMessageMs).toISOString();
    const lastActivity = !sameStatus
      ? now
      : messageTime > previous.lastActivity
        ? messageTime
        : previous.lastActivity;
    const session: Session = { ...description, status, lastActivity };
    const { id: sessionId, bindingVersion } = session;
    const wasListed = this.#listed;
    this.session = session;
    this.#listed = listed;

    if (listed && !wasListed) {
      hub.publish({ type: "session.snapshot", sessionId, data: session });
    } else if (wasListed && !isDeepStrictEqual({ ...previous, lastActivity }, session)) {
      hub.publish({ type: "session.updated", sessionId, data: session });
    } else if (wasListed && previous?.lastActivity !== lastActivity) {
      hub.publish({ type: "session.updated", sessionId, data: { bindingVersion, lastActivity } });
    }
    // An outage says nothing about the turn.
    if (
      listed &&
      session.shell === null &&
      session.status.state !== "unknown" &&
      isBusy(session) !== this.#busy
    ) {
      this.#busy = isBusy(session);
      this.services.onTurn(sessionId, this.#busy ? "started" : "ended");
    }
    return session;
  }
}
