import type { Dialog, ScreenReading } from "../ports/index.js";

/** What one pane's earlier dialogs say about the one that it shows now. */
export class DialogHistory {
  #answered: Dialog | null = null;
  #shown = "";
  #shownSinceMs = 0;

  get shownForMs(): number {
    return this.#shown === "" ? 0 : performance.now() - this.#shownSinceMs;
  }

  noteAnswered(dialog: Dialog): void {
    this.#answered = dialog;
  }

  /** Takes each new reading, with the time of the hook that announced its dialog, and gives it back corrected. */
  see(reading: ScreenReading, hookAtMs: number | null): ScreenReading {
    const dialog = reading.dialog && this.#withoutAnsweredCall(reading.dialog);
    const shown = dialog
      ? JSON.stringify([dialog.identity, dialog.tool?.toolCallId, hookAtMs, reading.draft])
      : "";
    if (shown !== this.#shown) [this.#shown, this.#shownSinceMs] = [shown, performance.now()];
    return { ...reading, dialog };
  }

  /**
   * The transcript lags behind the screen, so the next dialog, if it looks the same, is first matched to the call
   * that was just answered. Its request would be withdrawn a moment later, when its own call is written.
   */
  #withoutAnsweredCall(dialog: Dialog): Dialog {
    const { tool, identity } = dialog;
    const answered = this.#answered;
    return tool && identity === answered?.identity && tool.toolCallId === answered.tool?.toolCallId
      ? { ...dialog, tool: { ...tool, toolCallId: null } }
      : dialog;
  }
}
