import { UNRECOGNISED, type PromptKeyboard, type View } from "@ccgram/session-core/ports";

/** An idle agent with an empty input box, unless `fields` say otherwise. */
export function viewOf(fields: Partial<View> = {}): View {
  const screen = { text: "", rows: 40, cols: 100, cursor: null };
  return { ...UNRECOGNISED, state: "idle", draft: "", screen, dialogForMs: 0, ...fields };
}

interface Script extends Partial<PromptKeyboard> {
  /** What the agent does while someone waits for a view that is not there yet. */
  onWait?: (timeoutMs: number) => void;
}

/** A keyboard that shows `view()`. It takes no time, and a write does nothing unless the script handles it. */
export function scriptedKeyboard(view: () => View, { onWait, ...script }: Script): PromptKeyboard {
  return {
    processes: [],
    conversation: null,
    first: view(),
    look: async () => view(),
    async until(passes, timeoutMs) {
      if (!passes(view())) onWait?.(timeoutMs);
      return passes(view()) ? view() : null;
    },
    paste: async () => {},
    type: async () => {},
    press: async () => {},
    handOver() {},
    isRecorded: () => false,
    ...script,
  };
}
