import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { EVERYWHERE } from "../place.js";
import { oneLine } from "../text/index.js";

export const MAX_PANE_NAME = 32;

interface PaneNames {
  /** The name that the user gave it, or else its number and program. */
  of(session: Session, paneId: string): string;
  rename(session: Session, paneId: string, name: string): void;
}

export function paneNames(bot: Bot): PaneNames {
  const given = bot.memory.slot("panes.name", z.string());
  return {
    of({ id, panes }, paneId) {
      const index = panes.findIndex((pane) => pane.id === paneId);
      const usual = `${index + 1} ${panes[index]?.title ?? ""}`;
      return given.get(EVERYWHERE, `${id}/${paneId}`) ?? oneLine(usual, MAX_PANE_NAME);
    },
    rename: ({ id }, paneId, name) => given.set(EVERYWHERE, name, `${id}/${paneId}`),
  };
}
