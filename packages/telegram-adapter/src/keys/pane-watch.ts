import { stripVTControlCharacters } from "node:util";
import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Place } from "../place.js";
import { bold, clip, lines, pre } from "../text/index.js";
import { paneNames } from "./pane-names.js";

const PREVIEW_LINES = 12;
const MAX_LINE = 250;

/** Previews of the panes that the user subscribed to, and word of panes that open and close. */
interface PaneWatch {
  poke(place: Place): void;
  isSubscribed(place: Place, pane: string): boolean;
  subscribe(place: Place, pane: string, wanted: boolean): void;
  announces(place: Place): boolean;
  announce(place: Place, wanted: boolean): void;
  forget(place: Place): void;
}

export function watchPanes(bot: Bot): PaneWatch {
  const { chat } = bot;
  const names = paneNames(bot);
  const previews = bot.memory.slot("panes.preview", z.object({ messageId: z.number(), text: z.string() }));
  const notices = bot.memory.slot("panes.notices", z.boolean());
  const known = bot.memory.slot("panes.known", z.record(z.string(), z.string()));
  const announces = (place: Place): boolean => notices.get(place) ?? bot.settings.paneLifecycleNotify;

  function tellChanges(place: Place, session: Session): void {
    const now = Object.fromEntries(session.panes.map(({ id }) => [id, names.of(session, id)]));
    const before = known.get(place) ?? now;
    known.set(place, now);
    const only = (these: typeof now, those: typeof now): string[] =>
      Object.entries(these).flatMap(([id, name]) => (id in those ? [] : name));
    const news = lines(
      ...only(now, before).map((name) => `➕ Pane opened: ${name}`),
      ...only(before, now).map((name) => `➖ Pane closed: ${name}`),
    );
    if (news.text) bot.tasks.run("telling of a pane", () => chat.send(place, news, { priority: "tool" }));
  }

  async function preview(place: Place, session: Session, pane: string): Promise<void> {
    const { ansi } = await bot.sessions.terminal(session.id, pane);
    const rows = stripVTControlCharacters(ansi)
      .split("\n")
      .filter((row) => row.trim() !== "")
      .slice(-PREVIEW_LINES);
    const text = rows.map((row) => clip(row.trimEnd(), MAX_LINE).text).join("\n");
    const shown = previews.get(place, pane);
    if (!shown || shown.text === text) return;
    const body = lines(bold(`🪟 ${names.of(session, pane)}`), pre(text));
    const options = { priority: "status" } as const;
    const isAtFoot = shown.messageId > 0 && shown.messageId === chat.newest(place);
    const isEdited = isAtFoot && (await chat.edit(place, shown.messageId, body, options));
    const messageId = isEdited ? shown.messageId : await chat.send(place, body, options);
    if (previews.get(place, pane)) previews.set(place, { messageId, text }, pane);
  }

  const worker = bot.tasks.worker("watching panes", async (place) => {
    const topic = bot.topics.bound(place);
    const session = topic && !topic.blocked && (await bot.sessions.get(topic.sessionId));
    if (!session || session.status.state === "unknown") return;
    const isGone = session.status.state === "dead";
    if (announces(place) && !isGone) tellChanges(place, session);
    for (const { key: pane } of previews.all(place)) {
      if (isGone || !session.panes.some(({ id }) => id === pane)) previews.delete(place, pane);
      else if (!chat.isShort(place, "status")) await preview(place, session, pane);
    }
    if (previews.all(place).length > 0) worker.pokeIn(place, bot.settings.liveViewIntervalSeconds * 1000);
  });

  return {
    announces,
    poke(place) {
      if (announces(place) || previews.all(place).length > 0) worker.poke(place);
    },
    isSubscribed: (place, pane) => previews.get(place, pane) !== null,
    subscribe(place, pane, wanted) {
      if (wanted) previews.set(place, { messageId: 0, text: "" }, pane);
      else previews.delete(place, pane);
      worker.poke(place);
    },
    announce(place, wanted) {
      notices.set(place, wanted);
      known.delete(place);
      worker.poke(place);
    },
    forget(place) {
      known.delete(place);
      for (const { key } of previews.all(place)) previews.delete(place, key);
    },
  };
}
