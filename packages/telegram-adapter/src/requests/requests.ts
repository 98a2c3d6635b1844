import { MAIN_PANE, RequestCloseReason, type Request } from "@ccgram/protocol";
import { SerialByKey } from "@ccgram/session-core";
import type { FeatureFactory } from "../bot.js";
import { paneNames } from "../keys/pane-names.js";
import { placeKey, stableId, type Place } from "../place.js";
import { split, type Formatted } from "../text/index.js";
import { answers, replyToCard } from "./answers.js";
import { openCards } from "./cards.js";
import { drawCard, drawClosed, type Drawing } from "./draw.js";

/** A request that closes within this time raises no alert, and the text that led to it gets ahead. */
const GRACE_MS = 40;
/** A longer body goes as a file, so that one request cannot use up the chat's budget. */
const MAX_BODY_MESSAGES = 2;

const digestOf = ({ text, buttons }: Drawing): string => stableId(JSON.stringify([text, buttons]));

/** Each open request is a message with buttons, which goes ahead of every backlog. */
export const requestCards: FeatureFactory = (bot) => {
  const { chat } = bot;
  const cards = openCards(bot);
  const names = paneNames(bot);
  const reasons = bot.memory.slot("requests.closed", RequestCloseReason);

  /** A card can be read and answered before Telegram's acknowledgement of it has come back. */
  const posting = new SerialByKey();
  const posted = (place: Place): Promise<void> => posting.run(placeKey(place), async () => {});

  /** Null while nobody knows. */
  async function openRequests(place: Place): Promise<Request[] | null> {
    const topic = bot.topics.bound(place);
    const session = topic && (await bot.sessions.get(topic.sessionId));
    const isUnknown = session?.status.state === "unknown" && session.openRequests.length === 0;
    return topic?.blocked || isUnknown ? null : (session?.openRequests ?? []);
  }

  const stillOpen = async (place: Place, requestId: string): Promise<Request | undefined> =>
    (await openRequests(place))?.find(({ id }) => id === requestId);

  async function paneNameOf({ sessionId, pane }: Request): Promise<string | null> {
    const session = pane === MAIN_PANE ? null : await bot.sessions.get(sessionId);
    return session && names.of(session, pane);
  }

  async function sendBody(place: Place, { body }: Request, text: Formatted): Promise<void> {
    const options = { priority: "request" } as const;
    const name =
      body?.format === "diff" ? "change.diff" : body?.format === "markdown" ? "plan.md" : "request.txt";
    if (split(text).length <= MAX_BODY_MESSAGES) await chat.send(place, text, options);
    else
      await chat.sendFile(
        place,
        { as: "document", name, bytes: Buffer.from(body?.text ?? text.text) },
        options,
      );
  }

  const opening = bot.tasks.worker("showing a request", async (place) => {
    for (const request of (await openRequests(place)) ?? []) {
      if (cards.get(place, request.id)) continue;
      const state = {
        request,
        paneName: await paneNameOf(request),
        ticked: [],
        keyPad: false,
        typing: false,
      };
      const drawing = await drawCard(state);
      if (drawing.overflow) await sendBody(place, request, drawing.overflow);
      await chat.turn(place, { priority: "request" }, (writer) =>
        posting.run(placeKey(place), async () => {
          if (!(await stillOpen(place, request.id))) return;
          const messageId = await writer.send(drawing.text, { buttons: drawing.buttons, sound: true });
          cards.set(
            place,
            { ...state, messageId, sentAt: Date.now(), answer: null, digest: digestOf(drawing) },
            request.id,
          );
          bot.tokens.expectReply(place, messageId, replyToCard(request.id));
        }),
      );
      // A prompt that is newer than the card dismisses its dialog.
      bot.notify("onPromptsChanged", place);
      updating.poke(place);
      closing.poke(place);
    }
  });

  const updating = bot.tasks.worker("updating a request", async (place) => {
    for (const request of (await openRequests(place)) ?? []) {
      const card = cards.get(place, request.id);
      const drawing = card && (await drawCard({ ...card, request }));
      if (!card || !drawing || digestOf(drawing) === card.digest) continue;
      if (drawing.overflow && request.body?.text !== card.request.body?.text)
        await sendBody(place, request, drawing.overflow);
      const exists = await chat.edit(place, card.messageId, drawing.text, { buttons: drawing.buttons });
      const latest = cards.get(place, request.id);
      if (latest && exists) cards.set(place, { ...latest, request, digest: digestOf(drawing) }, request.id);
      if (exists) continue;
      cards.delete(place, request.id);
      opening.poke(place);
    }
  });

  const closing = bot.tasks.worker("closing a request", async (place) => {
    const known = cards.all(place);
    const open = known.length > 0 && (await openRequests(place));
    if (!open) return;
    for (const { key, value } of known.filter((card) => !open.some(({ id }) => id === card.key))) {
      // Only its outcome tells whether an answer from here was the first.
      if (isAnswering(place, key)) continue;
      const card = cards.get(place, key) ?? value;
      // A mirrored screen is no record of anything.
      const isRemoved =
        card.request.options.length === 0 &&
        card.answer === null &&
        (await chat.remove(place, card.messageId));
      if (!isRemoved) {
        const isFollowed = bot.topics.bound(place)?.sessionId === card.request.sessionId;
        const text = await drawClosed(
          card,
          reasons.get(place, key) ?? (isFollowed ? "vanished" : "unfollowed"),
        );
        await chat.edit(place, card.messageId, text, { priority: "reply" });
      }
      cards.delete(place, key);
      reasons.delete(place, key);
    }
  });

  const { isAnswering, ...answering } = answers(bot, posted, (place) => {
    updating.poke(place);
    closing.pokeIn(place, GRACE_MS);
  });

  return {
    ...answering,
    onEvent(event) {
      if (event.type !== "request.closed") return;
      const { requestId, reason } = event.data;
      for (const topic of bot.topics.ofSession(event.sessionId)) {
        if (cards.get(topic, requestId)) reasons.set(topic, reason, requestId);
      }
    },
    async onTopicChanged(topic) {
      // The session may lose a request a moment before the event says why.
      if (cards.all(topic).length > 0) closing.pokeIn(topic, GRACE_MS);
      if (!(await openRequests(topic))?.length) return;
      opening.pokeIn(topic, GRACE_MS);
      updating.poke(topic);
    },
    onUnbound: (place) => closing.poke(place),
  };
};
