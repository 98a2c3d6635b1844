import { MAIN_PANE } from "@ccgram/protocol";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { commandButton } from "../commands/actions.js";
import type { Visit } from "../inbox/incoming.js";
import { paneNames } from "../keys/pane-names.js";
import { refusal, requireSession, requireTerminal } from "../refusals.js";
import { keepPictures } from "./live.js";
import { createCamera, goLive, photograph, pressKey, refresh, seenIn, stopLive } from "./picture.js";

/** Long enough for a program to redraw, and for quick taps to share one picture. */
const AFTER_KEY_MS = 300;

/** `/screenshot` and `/live`. */
export const screen: FeatureFactory = (bot) => {
  const names = paneNames(bot);
  const camera = createCamera(bot, (session, pane) => (pane === MAIN_PANE ? "" : names.of(session, pane)));
  const pictures = keepPictures(bot, camera);

  async function show(visit: Visit, kind: "still" | "live", pane = MAIN_PANE): Promise<void> {
    const { place, session } = requireTerminal(visit);
    const picture = await camera.look(session, pane, kind);
    const messageId = await bot.chat.sendFile(place, await picture.draw(), { buttons: picture.buttons });
    if (kind === "live")
      pictures.goLive(place, { messageId, sessionId: session.id, pane, digest: picture.digest });
  }

  return {
    start: () => pictures.resume(),
    stop: () => camera.close(),
    bubbleButtons: () => [[commandButton("📸 Screenshot", "screenshot")]],
    commands: [
      {
        name: "screenshot",
        description: "Show the terminal",
        run: (visit) => show(visit, "still"),
      },
      { name: "live", description: "Watch the terminal", run: (visit) => show(visit, "live") },
    ],
    buttons: [
      photograph.onTap((tap, pane) => show(tap, "still", pane)),
      refresh.onTap((tap, pane) => pictures.redraw(tap.place, tap.messageId, pane)),
      goLive.onTap((tap, pane) => {
        const { place, messageId, session } = requireSession(tap);
        pictures.goLive(place, { messageId, sessionId: session.id, pane, digest: "" });
        pictures.redraw(place, messageId, pane);
      }),
      stopLive.onTap(({ place, messageId }, pane) => {
        pictures.stop(place, messageId);
        pictures.redraw(place, messageId, pane);
      }),
      pressKey.onTap(async (tap, { key, seen }) => {
        const { place, messageId, session } = requireSession(tap);
        const { pane, bindingVersion, requestId } = seenIn(session, seen.pane);
        if (bindingVersion !== seen.bindingVersion || requestId !== seen.requestId) {
          pictures.redraw(place, messageId, pane);
          throw refusal("The terminal has moved on since this picture, so nothing was pressed. Look again.");
        }
        const data = { keys: [key], pane, ...(requestId && { requestId }) };
        await act(bot.sessions, session, tap.id, { kind: "terminal.key", data });
        pictures.redraw(place, messageId, pane, AFTER_KEY_MS);
      }),
    ],
  };
};
