import type { Session } from "@ccgram/protocol";

/** Its terminal is gone, or its agent has left to a shell. */
export const hasEnded = (session: Session): boolean =>
  session.status.state === "dead" || session.formerAgent !== null;

/** The shell that an agent left behind is not one, until the user keeps it. */
export const isPlainShell = (session: Session | null): boolean =>
  session !== null && session.shell !== null && !hasEnded(session);

export const runsAgent = (session: Session): boolean => session.shell === null && !hasEnded(session);

export const hadAgent = (session: Session): boolean => runsAgent(session) || session.formerAgent !== null;

/** The provider that a session is known by. That stays its agent after the agent has left. */
export const providerOf = (session: Session): string => session.formerAgent?.provider ?? session.provider;
