import type { PaneRef } from "@ccgram/session-core/ports";

/** Its own, and those of the multiplexers that people run inside it. */
export const PANE_VARIABLES = ["AGTERM_SESSION_ID", "AGTERM_PANE", "TMUX_PANE", "HERDR_PANE_ID"];

export function paneNamedBy(
  variables: Readonly<Record<string, string>>,
  candidates: readonly PaneRef[],
): PaneRef | null {
  // Every pane of a nested multiplexer inherits agterm's variables.
  const isNested = Object.keys(variables).some((name) => !name.startsWith("AGTERM_"));
  if (isNested || variables["AGTERM_PANE"] === "scratch") return null;
  // `AGTERM_PANE` is stale after a swap or a promotion, so two panes that run the same agent stay in doubt.
  const [only, ...others] = candidates.filter(
    ({ target }) => target === variables["AGTERM_SESSION_ID"]?.toUpperCase(),
  );
  return others.length === 0 ? (only ?? null) : null;
}
