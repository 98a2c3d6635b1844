import { stripVTControlCharacters } from "node:util";
import type { PaneRef } from "../ports/index.js";
import { findForeground } from "../processes/foreground.js";
import type { Services } from "./services.js";
import type { Tracker } from "./tracker.js";

const isSame = (a: PaneRef, b: PaneRef): boolean => a.target === b.target && a.pane === b.pane;

export function isClaimed(trackers: readonly Tracker[], conversationId: string, asker: PaneRef): boolean {
  return trackers.some((tracker) =>
    tracker.terminal.panes.some(
      ({ ref, agent, located }) =>
        agent && located.conversation?.id === conversationId && !isSame(ref, asker),
    ),
  );
}

/** From a fresh listing: a rival that has not been looked at yet must spoil the proof too. */
export async function rivalScreens(
  { multiplexer, providers, ...services }: Services,
  provider: string,
  asker: PaneRef,
): Promise<string[]> {
  const [{ targets }, table] = await Promise.all([multiplexer.list(), services.processes()]);
  const rivals = targets.flatMap(({ key, panes }) =>
    panes
      .filter((pane) => findForeground(pane, providers, table)?.provider?.name === provider)
      .map(({ id }) => ({ target: key, pane: id })),
  );
  const screens = await Promise.all(
    rivals.filter((ref) => !isSame(ref, asker)).map((ref) => multiplexer.capture(ref)),
  );
  return screens.map(({ text }) => stripVTControlCharacters(text));
}
