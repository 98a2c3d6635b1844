import { ProtocolError } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { placeKey, type Place } from "../place.js";
import type { Camera } from "./picture.js";

const YIELD_MS = 1000;

const LiveView = z.object({
  messageId: z.number(),
  sessionId: z.string(),
  pane: z.string(),
  endsAt: z.number(),
  digest: z.string(),
});
type LiveView = z.infer<typeof LiveView>;

/** Keeps pictures that were sent up to date. All edits of a topic go through one worker, so none overtakes another. */
interface Pictures {
  resume(): void;
  /** Draws this message again soon, at the user's request. */
  redraw(place: Place, messageId: number, pane: string, delayMs?: number): void;
  /** Makes this message the topic's one live view. `digest` is what it shows. */
  goLive(place: Place, view: Omit<LiveView, "endsAt">): void;
  stop(place: Place, messageId: number): void;
}

export function keepPictures(bot: Bot, camera: Camera): Pictures {
  const { chat, settings } = bot;
  const views = bot.memory.slot("screen.live", LiveView);
  /** For each place, the messages to draw again and their panes. */
  const asked = new Map<string, Map<number, string>>();

  function ask(place: Place, messageId: number, pane: string, delayMs = 0): void {
    const key = placeKey(place);
    asked.set(key, (asked.get(key) ?? new Map<number, string>()).set(messageId, pane));
    worker.pokeIn(place, delayMs);
  }

  function stop(place: Place, messageId: number): void {
    if (views.get(place)?.messageId === messageId) views.delete(place);
  }

  async function draw(place: Place, messageId: number, pane: string, isAsked: boolean): Promise<void> {
    const priority = isAsked ? "answer" : "status";
    const view = views.get(place);
    const live = view?.messageId === messageId ? view : null;
    try {
      const sessionId = bot.topics.bound(place)?.sessionId;
      const session =
        sessionId && sessionId === (live?.sessionId ?? sessionId) && (await bot.sessions.get(sessionId));
      if (!session || !session.panes.some(({ id }) => id === pane) || session.status.state === "dead") {
        stop(place, messageId);
        await chat.editButtons(place, messageId, [], { priority });
        return;
      }
      const picture = await camera.look(session, pane, live ? "live" : "still");
      if (picture.digest === live?.digest) return;
      const options = { buttons: picture.buttons, priority } as const;
      if (!(await chat.editPhoto(place, messageId, await picture.draw(), options))) stop(place, messageId);
      const current = views.get(place);
      if (live && current?.messageId === messageId) views.set(place, { ...current, digest: picture.digest });
    } catch (error) {
      if (failedWith(error, "stopped")) throw error;
      // A terminal that cannot be reached may be back for the next frame.
      if (!(error instanceof ProtocolError)) stop(place, messageId);
      bot.logger.warn({ err: error }, "Telegram: a picture could not be brought up to date");
    }
  }

  const worker = bot.tasks.worker("drawing the screen", async (place) => {
    const wanted = asked.get(placeKey(place));
    asked.delete(placeKey(place));
    for (const [messageId, pane] of wanted ?? []) await draw(place, messageId, pane, true);

    const view = views.get(place);
    if (!view) return;
    if (Date.now() >= view.endsAt) {
      views.delete(place);
      return draw(place, view.messageId, view.pane, true);
    }
    // A frame that had to wait for budget would be stale by then, so none is taken.
    if (chat.isShort(place, "status")) return worker.pokeIn(place, YIELD_MS);
    if (!wanted?.has(view.messageId)) await draw(place, view.messageId, view.pane, false);
    worker.pokeIn(place, Math.min(settings.liveViewIntervalSeconds * 1000, view.endsAt - Date.now()));
  });

  return {
    resume: () => views.all().forEach(({ place }) => worker.poke(place)),
    redraw: ask,
    stop,
    goLive(place, view) {
      const before = views.get(place);
      views.set(place, { ...view, endsAt: Date.now() + settings.liveViewTimeoutSeconds * 1000 });
      if (before && before.messageId !== view.messageId) ask(place, before.messageId, before.pane);
      worker.pokeIn(
        place,
        Math.min(settings.liveViewIntervalSeconds, settings.liveViewTimeoutSeconds) * 1000,
      );
    },
  };
}
