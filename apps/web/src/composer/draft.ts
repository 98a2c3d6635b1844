import { createKeptStore, createStore, type Store } from "../frame/store.js";
import type { Draft } from "./outbox.js";

interface KeptDraft extends Draft {
  /** The action that ran this text as a command, until an answer to it arrives. */
  unanswered?: { id: string; bindingVersion: number };
}

/** What is being written to a session. */
interface Writing {
  draft: Store<KeptDraft>;
  uploading: Store<File[]>;
}

const EMPTY: Draft = { text: "" };
/** An upload can outlast the view that began it, so these last as long as the page. */
const bySession = new Map<string, Writing>();

export function writingTo(sessionId: string): Writing {
  if (!bySession.has(sessionId)) {
    const kept = createKeptStore<KeptDraft>(`draft.${sessionId}`, EMPTY);
    bySession.set(sessionId, {
      draft: { ...kept, set: (next) => kept.set(next.text || next.files?.length ? next : EMPTY) },
      uploading: createStore<File[]>([]),
    });
  }
  return bySession.get(sessionId)!;
}

/** Adds to a draft without losing what it holds. */
export function addTo(draft: Store<Draft>, { text, files = [] }: Draft): void {
  const before = draft.get();
  draft.set({
    text: [before.text, text].filter(Boolean).join("\n\n"),
    files: [...(before.files ?? []), ...files],
  });
}
