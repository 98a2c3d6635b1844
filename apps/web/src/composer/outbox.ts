import { ApiError, type Client, type LiveSessions } from "@ccgram/client";
import { commandOf, type ErrorInfo, type Session, type Upload } from "@ccgram/protocol";
import { isUnanswered, messageOf, UNKNOWN_OUTCOME } from "../frame/actions.js";
import type { Readable, Store } from "../frame/store.js";

export interface Draft {
  text: string;
  files?: Upload[];
}

/** A prompt on its way. It leaves the outbox when the transcript shows it. */
export interface Outgoing extends Draft {
  key: string;
  sessionId: string;
  /** What it was written for. It is not typed into anything else unasked. */
  provider: string;
  conversationId: string | null;
  writtenAtMs: number;
  state: "waiting" | "sending" | "sent" | "unknown" | "failed";
  problem?: string;
  /** Rises only when nothing was typed. Reloads and other tabs repeat the same action, which types once. */
  attempt: number;
  /** In a row, with no hold to explain them. */
  refusals: number;
  bindingVersion: number;
  dismissRequestId?: string;
}

export interface Outbox extends Readable<Outgoing[]> {
  add(session: Session, draft: Draft): void;
  /** Tries again, for the session as it is now. */
  resend(item: Outgoing, session: Session): void;
  /** Has the first prompt that waits for this session dismiss the request. The others follow in order. */
  dismiss(session: Session, requestId: string): void;
  remove(item: Outgoing): void;
  accept(actionId: string): void;
  /** Sends whatever can go now. Call it at every change, and each minute. */
  advance(): void;
  close(): void;
}

/** A page that was closed, asleep or offline for this long asks before it types what was left waiting. */
const STALE_MS = 10 * 60_000;
/** An agent that rests for this long has nothing left in its queue. */
const RESTING_MS = 10_000;
/** Each try may paste and erase, and keeps the later prompts waiting. */
const MAX_REFUSALS = 6;
const NOT_TAKEN = "It was typed, but the conversation does not show it. Look at the terminal.";
const PASSING = new Set(["session_busy", "request_open", "binding_conflict"]);

export const isUnsent = ({ state }: Outgoing): boolean => state !== "sent" && state !== "sending";

/** The attempts of one prompt differ only in the last digits of their ids. */
const stemOf = (key: string): string => key.slice(0, -6);
const actionIdOf = ({ key, attempt }: Outgoing): string =>
  stemOf(key) + attempt.toString(16).padStart(6, "0");

const aimAt = (session: Session): Omit<Outgoing, keyof Draft | "key" | "attempt"> => ({
  sessionId: session.id,
  provider: session.provider,
  conversationId: session.conversation?.id ?? null,
  bindingVersion: session.bindingVersion,
  writtenAtMs: Date.now(),
  state: "waiting",
  problem: undefined,
  refusals: 0,
});

function whyNot(item: Outgoing, session: Session | undefined): string | undefined {
  if (!session) return "The terminal is gone.";
  if (session.hold?.reason === "no_agent") return session.hold.message;
  if (session.hold) return undefined;
  const isSame = item.conversationId === null || item.conversationId === session.conversation?.id;
  return isSame && item.provider === session.provider
    ? undefined
    : "The conversation has changed since you wrote this.";
}

function afterAbsence(item: Outgoing): Partial<Outgoing> | undefined {
  if (Date.now() - item.writtenAtMs < STALE_MS) return undefined;
  if (item.state === "waiting")
    return { state: "failed", problem: "It was still waiting when you left or went offline." };
  return item.state === "sending" ? { state: "unknown", problem: UNKNOWN_OUTCOME } : undefined;
}

const isResting = (session: Session | undefined): boolean =>
  !session || ["idle", "done", "dead"].includes(session.status.state);

export function createOutbox(client: Client, live: LiveSessions, items: Store<Outgoing[]>): Outbox {
  /** Sessions with a prompt in flight, or pausing after one. */
  const busy = new Set<string>();
  /** By action, for each sent prompt whose agent rests. */
  const doubts = new Map<string, ReturnType<typeof setTimeout>>();
  let closed = false;
  /** When the page last ran while online. A frozen page may wake without ever seeing its connection drop. */
  let inTouchAtMs = 0;

  const sessionOf = (item: Outgoing): Session | undefined =>
    live.sessions.find(({ id }) => id === item.sessionId);

  const drop = (isMeant: (item: Outgoing) => boolean): void => {
    if (items.get().some(isMeant)) items.set(items.get().filter((item) => !isMeant(item)));
  };
  /** News of an attempt that another tab has already moved past changes nothing. */
  const update = (known: Outgoing, change: Partial<Outgoing>): void =>
    items.set(
      items.get().map((item) => (actionIdOf(item) === actionIdOf(known) ? { ...item, ...change } : item)),
    );

  function refused(item: Outgoing, { code, message }: Pick<ErrorInfo, "message"> & { code?: string }): void {
    const refusals = item.refusals + 1;
    const state = PASSING.has(code ?? "") && refusals < MAX_REFUSALS ? "waiting" : "failed";
    update(item, {
      state,
      refusals,
      problem: message,
      attempt: item.attempt + 1,
      dismissRequestId: undefined,
    });
  }

  /** Resolves with whether the next may follow at once. */
  async function send(item: Outgoing): Promise<boolean> {
    const { text, files, dismissRequestId } = item;
    try {
      const { outcome, error } = await client.act(
        { id: item.sessionId, bindingVersion: item.bindingVersion },
        { kind: "message.send", data: { text, dismissRequestId, files: files?.map(({ id }) => ({ id })) } },
        { id: actionIdOf(item), retryForMs: 0 },
      );
      if (outcome === "rejected") refused(item, error ?? { message: "Nothing was typed." });
      else if (outcome === "unknown") update(item, { state: "unknown", problem: UNKNOWN_OUTCOME });
      // Many commands leave no record to wait for.
      else if (commandOf({ text })) drop(({ key }) => key === item.key);
      else update(item, { state: "sent", problem: undefined });
      return outcome === "sent";
    } catch (error) {
      const code = error instanceof ApiError ? error.code : undefined;
      if (!isUnanswered(error)) refused(item, { code, message: messageOf(error) });
      return false;
    }
  }

  async function dispatch(item: Outgoing): Promise<void> {
    busy.add(item.sessionId);
    update(item, item);
    const pauseMs = 500 * (item.refusals + 1);
    if (!(await send(item))) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    busy.delete(item.sessionId);
    advance();
  }

  /** The page may have missed the prompt's arrival, so the daemon has the last word. */
  async function judge(item: Outgoing): Promise<void> {
    try {
      if ((await client.receipt(actionIdOf(item))).accepted) return drop(({ key }) => key === item.key);
    } catch (error) {
      if (isUnanswered(error)) return;
    }
    update(item, { state: "unknown", problem: NOT_TAKEN });
  }

  function watchUptake(doubted: Outgoing[]): void {
    for (const [id, timer] of doubts) {
      if (doubted.some((item) => actionIdOf(item) === id)) continue;
      clearTimeout(timer);
      doubts.delete(id);
    }
    for (const item of doubted) {
      const id = actionIdOf(item);
      const look = (): void =>
        void judge(item).then(() => {
          doubts.delete(id);
          advance();
        });
      if (!doubts.has(id)) doubts.set(id, setTimeout(look, RESTING_MS));
    }
  }

  function advance(): void {
    if (closed) return;
    for (const item of Date.now() - inTouchAtMs < STALE_MS ? [] : items.get()) {
      const change = afterAbsence(item);
      if (change) update(item, change);
    }
    if (live.connection !== "online" || !live.loaded) return watchUptake([]);
    inTouchAtMs = Date.now();
    watchUptake(items.get().filter((item) => item.state === "sent" && isResting(sessionOf(item))));
    const taken = new Set(busy);
    for (const item of items.get()) {
      if (taken.has(item.sessionId) || (item.state !== "waiting" && item.state !== "sending")) continue;
      const session = sessionOf(item);
      const problem = item.state === "waiting" && whyNot(item, session);
      if (problem) {
        update(item, { state: "failed", problem });
        continue;
      }
      taken.add(item.sessionId);
      if (item.state === "sending") void dispatch(item);
      else if (session && (!session.hold || item.dismissRequestId))
        void dispatch({ ...item, state: "sending", bindingVersion: session.bindingVersion });
      else if (item.refusals > 0) update(item, { refusals: 0 });
    }
  }

  return {
    ...items,
    advance,
    add(session, draft) {
      items.set([...items.get(), { ...draft, ...aimAt(session), key: crypto.randomUUID(), attempt: 0 }]);
      advance();
    },
    resend(item, session) {
      update(item, { ...aimAt(session), attempt: item.attempt + 1, dismissRequestId: undefined });
      advance();
    },
    dismiss(session, dismissRequestId) {
      const first = items
        .get()
        .find(({ sessionId, state }) => sessionId === session.id && state === "waiting");
      if (first) update(first, { dismissRequestId });
      advance();
    },
    remove(item) {
      drop(({ key }) => key === item.key);
      advance();
    },
    accept: (actionId) => drop(({ key }) => actionId.startsWith(stemOf(key))),
    close() {
      closed = true;
      watchUptake([]);
    },
  };
}
