import { MAIN_PANE, type Request, type RequestCloseReason } from "@ccgram/protocol";
import { ulid } from "ulid";
import { digestOf, sha256 } from "../digest.js";
import type { EventHub } from "../events/hub.js";
import type { Dialog } from "../ports/index.js";
import { toolKind } from "../transcripts/parts.js";

/** Enough to know the same dialog after a restart, so that its buttons go on working. */
export interface RememberedRequest {
  id: string;
  pane: string;
  openedAt: string;
  bindingVersion: number;
  fingerprint: string;
  /** These two tell apart dialogs that look the same. Either may be learned after the dialog opened. */
  toolCallId: string | null;
  hookAtMs: number | null;
}

export interface SeenDialog {
  pane: string;
  /** Which process shows it. */
  owner: string;
  dialog: Dialog;
  /** When the hook that announced it ran. */
  hookAtMs: number | null;
}

const differ = <T>(a: T | null, b: T | null): boolean => a !== null && b !== null && a !== b;

function isSame(known: RememberedRequest, seen: RememberedRequest): boolean {
  return (
    known.fingerprint === seen.fingerprint &&
    known.bindingVersion === seen.bindingVersion &&
    !differ(known.toolCallId, seen.toolCallId) &&
    !differ(known.hookAtMs, seen.hookAtMs)
  );
}

function toRequest(sessionId: string, known: RememberedRequest, dialog: Dialog): Request {
  const { kind, options, tool, question, body, multiSelect, freeText, step, blocking } = dialog;
  return {
    id: known.id,
    sessionId,
    kind,
    source: known.hookAtMs === null ? "screen" : "hook",
    title: dialog.text,
    tool: tool && { name: tool.name, kind: toolKind(tool.name), input: tool.input ?? null },
    options,
    responseSchema:
      kind === "question" && options.length > 0 && !multiSelect
        ? { type: "string", enum: options.map(({ label }) => label) }
        : null,
    openedAt: known.openedAt,
    expiresAt: null,
    pane: known.pane,
    question,
    body,
    multiSelect,
    freeText,
    step,
    blocking,
  };
}

/** One session's requests: at most one a pane, each alive exactly as long as its dialog. */
export class OpenRequests {
  readonly #byPane = new Map<string, { known: RememberedRequest; request: Request | null }>();
  /** Panes that an action is typing into. The screens that it passes through are no requests. */
  readonly #handled = new Set<string>();

  constructor(
    private readonly sessionId: string,
    remembered: readonly RememberedRequest[],
    private readonly hub: EventHub,
    /** Told when a request has used up the hook that announced it. */
    private readonly onSpent: (pane: string, hookAtMs: number) => void,
  ) {
    for (const known of remembered) this.#byPane.set(known.pane, { known, request: null });
  }

  get all(): Request[] {
    return [...this.#byPane.values()]
      .flatMap(({ request }) => request ?? [])
      .sort((a, b) => Number(b.pane === MAIN_PANE) - Number(a.pane === MAIN_PANE));
  }

  get remembered(): RememberedRequest[] {
    return [...this.#byPane.values()].map(({ known }) => known);
  }

  inPane(pane: string): Request | null {
    return this.#byPane.get(pane)?.request ?? null;
  }

  reconcile(dialogs: readonly SeenDialog[], bindingVersion: number, reason: RequestCloseReason): void {
    for (const pane of this.#byPane.keys()) {
      if (!this.#handled.has(pane) && !dialogs.some((seen) => seen.pane === pane)) this.close(pane, reason);
    }
    for (const seen of dialogs) if (!this.#handled.has(seen.pane)) this.#see(seen, bindingVersion);
  }

  /** A newer hook means a newer dialog, even one that will look the same. */
  retireAnnounced(pane: string): void {
    if (!this.#handled.has(pane) && this.#byPane.get(pane)?.known.hookAtMs) this.close(pane, "vanished");
  }

  async whileHandling<T>(pane: string, job: () => Promise<T>): Promise<T> {
    this.#handled.add(pane);
    try {
      return await job();
    } finally {
      this.#handled.delete(pane);
    }
  }

  close(pane: string, reason: RequestCloseReason): void {
    const open = this.#byPane.get(pane);
    if (!open) return;
    this.#byPane.delete(pane);
    if (open.known.hookAtMs !== null) this.onSpent(pane, open.known.hookAtMs);
    this.hub.publish({
      type: "request.closed",
      sessionId: this.sessionId,
      data: { requestId: open.known.id, reason },
    });
  }

  #see({ pane, owner, dialog, hookAtMs }: SeenDialog, bindingVersion: number): void {
    const fresh: RememberedRequest = {
      id: "",
      pane,
      openedAt: "",
      bindingVersion,
      fingerprint: sha256(`${owner}\n${dialog.identity}`),
      toolCallId: dialog.tool?.toolCallId ?? null,
      hookAtMs,
    };
    const candidate = this.#byPane.get(pane);
    const open = candidate && isSame(candidate.known, fresh) ? candidate : null;
    if (!open) this.close(pane, "vanished");
    const known = open
      ? {
          ...open.known,
          toolCallId: open.known.toolCallId ?? fresh.toolCallId,
          hookAtMs: open.known.hookAtMs ?? hookAtMs,
        }
      : { ...fresh, id: `r_${ulid()}`, openedAt: new Date().toISOString() };
    const request = toRequest(this.sessionId, known, dialog);
    this.#byPane.set(pane, { known, request });
    if (!open?.request)
      this.hub.publish({ type: "request.opened", sessionId: this.sessionId, data: request });
    else if (digestOf(open.request) !== digestOf(request))
      this.hub.publish({ type: "request.updated", sessionId: this.sessionId, data: request });
  }
}
