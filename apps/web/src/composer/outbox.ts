import { ApiError, type Client, type LiveSessions } from "@ccgram/client";
import { commandOf, type ErrorInfo, type Session, type Upload } from "@ccgram/protocol";
import { messageOf, UNKNOWN_OUTCOME } from "../frame/actions.js";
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
  /** Sends whatever can go now. */
  advance(): void;
  close(): void;
}

/** A page that opens later than this asks before it types what an earlier one left. */
const STALE_MS = 10 * 60_000;
const MAX_PAUSE_MS = 15_000;
const PASSING = new Set(["session_busy", "request_open", "binding_conflict"]);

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

function afterAbsence(item: Outgoing): Outgoing[] {
  if (Date.now() - item.writtenAtMs < STALE_MS) return [item];
  if (item.state === "waiting")
    return [{ ...item, state: "failed", problem: "It was still waiting when you left." }];
  if (item.state === "sending") return [{ ...item, state: "unknown", problem: UNKNOWN_OUTCOME }];
  return item.state === "sent" ? [] : [item];
}

export function createOutbox(client: Client, live: LiveSessions, items: Store<Outgoing[]>): Outbox {
  /** Sessions with a prompt in flight, or pausing after one. */
  const busy = new Set<string>();
  let closed = false;
  items.set(items.get().flatMap(afterAbsence));

  const drop = (isMeant: (item: Outgoing) => boolean): void => {
    if (items.get().some(isMeant)) items.set(items.get().filter((item) => !isMeant(item)));
  };
  /** News of an attempt that another tab has already moved past changes nothing. */
  const update = (known: Outgoing, change: Partial<Outgoing>): void =>
    items.set(
      items.get().map((item) => (actionIdOf(item) === actionIdOf(known) ? { ...item, ...change } : item)),
    );

  function refused(item: Outgoing, { code, message }: Pick<ErrorInfo, "message"> & { code?: string }): void {
    const state = PASSING.has(code ?? "") ? "waiting" : "failed";
    update(item, { state, problem: message, attempt: item.attempt + 1, dismissRequestId: undefined });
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
      if (code !== "unreachable" && code !== "rate_limited")
        refused(item, { code, message: messageOf(error) });
      return false;
    }
  }

  async function dispatch(item: Outgoing): Promise<void> {
    busy.add(item.sessionId);
    update(item, item);
    const pauseMs = Math.min(500 * (item.attempt + 1), MAX_PAUSE_MS);
    if (!(await send(item))) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    busy.delete(item.sessionId);
    advance();
  }

  function advance(): void {
    if (closed || live.connection !== "online" || !live.loaded) return;
    const taken = new Set(busy);
    for (const item of items.get()) {
      if (taken.has(item.sessionId) || (item.state !== "waiting" && item.state !== "sending")) continue;
      const session = live.sessions.find(({ id }) => id === item.sessionId);
      const problem = item.state === "waiting" && whyNot(item, session);
      if (problem) {
        update(item, { state: "failed", problem });
        continue;
      }
      taken.add(item.sessionId);
      if (item.state === "sending") void dispatch(item);
      else if (session && (!session.hold || item.dismissRequestId))
        void dispatch({ ...item, state: "sending", bindingVersion: session.bindingVersion });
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
    close: () => void (closed = true),
  };
}
