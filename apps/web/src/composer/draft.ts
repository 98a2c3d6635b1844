import { useMemo } from "preact/hooks";
import { createStore, recall, remember, type Store } from "../frame/store.js";
import type { Draft } from "./outbox.js";

/** What is being written to a session. It is saved as it changes. */
export function useDraft(sessionId: string): Store<Draft> {
  return useMemo(() => {
    const key = `draft.${sessionId}`;
    const draft = createStore(recall<Draft>(key) ?? { text: "" });
    draft.subscribe(() => remember(key, draft.get().text || draft.get().files?.length ? draft.get() : null));
    return draft;
  }, [sessionId]);
}

/** Adds to a draft without losing what it holds. */
export function addTo(draft: Store<Draft>, { text, files = [] }: Draft): void {
  const before = draft.get();
  draft.set({
    text: [before.text, text].filter(Boolean).join("\n\n"),
    files: [...(before.files ?? []), ...files],
  });
}
