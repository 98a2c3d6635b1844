import type { Dialog, ScreenReading } from "./provider.js";

/** The reading of a screen that says nothing. */
export const UNRECOGNISED: Readonly<ScreenReading> = {
  state: null,
  detail: null,
  dialog: null,
  draft: null,
  facts: {},
};

/** A blocking dialog that only a key pad can answer, unless `fields` say more. */
export function dialogOf(fields: Pick<Dialog, "identity" | "text" | "question"> & Partial<Dialog>): Dialog {
  return {
    kind: "prompt",
    options: [],
    multiSelect: false,
    freeText: false,
    step: null,
    blocking: true,
    body: null,
    tool: null,
    ...fields,
  };
}
