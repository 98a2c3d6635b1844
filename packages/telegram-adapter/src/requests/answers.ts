import { commandOf, MAIN_PANE, ProtocolError, type Action, type Request } from "@ccgram/protocol";
import * as z from "zod";
import { act, refusalOf } from "../act.js";
import type { Bot } from "../bot.js";
import { defineReply, type ButtonHandler } from "../buttons/kinds.js";
import type { Feature } from "../feature.js";
import { inSession, type Incoming, type InSession, type Visit } from "../inbox/incoming.js";
import { placeKey, type Place } from "../place.js";
import { offerAgent } from "../prompts/for-agent.js";
import { openCards, type RequestCard } from "./cards.js";
import { choose, pressKey, submitTicked, tick, toggle } from "./draw.js";

export const replyToCard = defineReply("request.reply", z.string());

type Response = Omit<Extract<Action, { kind: "request.respond" }>["data"], "requestId">;

/** The taps and texts that answer a card. `posted` resolves once no card is on its way to that place. */
export function answers(
  bot: Bot,
  posted: (place: Place) => Promise<void>,
  redraw: (place: Place) => void,
): Pick<Feature, "buttons" | "replies" | "onText"> & {
  isAnswering: (place: Place, requestId: string) => boolean;
} {
  const cards = openCards(bot);
  /** Answers on their way: a tap and a text can arrive together. */
  const answering = new Set<string>();
  const keyOf = (place: Place, requestId: string): string => `${placeKey(place)}/${requestId}`;
  const isAnswering = (place: Place, requestId: string): boolean => answering.has(keyOf(place, requestId));

  function change(place: Place, requestId: string, update: Partial<RequestCard>): void {
    const card = cards.get(place, requestId);
    if (card) cards.set(place, { ...card, ...update }, requestId);
  }

  function open(
    visit: Visit,
    requestId: string,
  ): { visit: InSession<Visit>; request: Request; card: RequestCard } {
    const request = visit.session?.openRequests.find(({ id }) => id === requestId);
    const card = cards.get(visit.place, requestId);
    if (!inSession(visit) || !request || !card || isAnswering(visit.place, requestId))
      throw new ProtocolError("request_closed", "That was already answered or closed.");
    return { visit, request, card };
  }

  async function respond(given: Visit, requestId: string, response: Response, answer: string): Promise<void> {
    const { visit } = open(given, requestId);
    answering.add(keyOf(visit.place, requestId));
    try {
      await act(bot.sessions, visit.session, visit.id, {
        kind: "request.respond",
        data: { requestId, ...response },
      });
      change(visit.place, requestId, { answer });
    } finally {
      answering.delete(keyOf(visit.place, requestId));
      redraw(visit.place);
    }
  }

  /** False if no open card takes the text as its answer. */
  async function answerWithText(incoming: Incoming, takes: (card: RequestCard) => boolean): Promise<boolean> {
    // It was typed as an answer just before a crash, and must not become a prompt now.
    const receipt = incoming.late && (await bot.sessions.receipt(incoming.id));
    if (receipt) return refusalOf(receipt) === null;
    await posted(incoming.place);
    const request = incoming.session?.openRequests.find(({ id, freeText }) => {
      const card = freeText && cards.get(incoming.place, id);
      return card && incoming.messageId > card.messageId && takes(card);
    });
    if (!request) return false;
    await respond(incoming, request.id, { text: incoming.text }, incoming.text);
    void bot.chat.react(incoming.place, incoming.messageId, bot.settings.ackReaction);
    return true;
  }

  const oncePosted = (button: ButtonHandler): ButtonHandler => ({
    ...button,
    handle: (tap, payload) => posted(tap.place).then(() => button.handle(tap, payload)),
  });

  return {
    isAnswering,
    onText: (incoming) =>
      answerWithText(incoming, ({ typing, request }) => {
        const asksForWords = request.kind === "question" && request.pane === MAIN_PANE && request.blocking;
        return typing || (asksForWords && !commandOf(incoming));
      }),
    replies: [
      replyToCard.onReply(async (incoming, requestId) => {
        if (await answerWithText(incoming, ({ request }) => request.id === requestId)) return;
        bot.prompts.submit(incoming);
        await offerAgent(bot, incoming);
      }),
    ],
    buttons: [
      choose.onTap(async (tap, { requestId, optionId, label }) => {
        if (open(tap, requestId).request.options.find(({ id }) => id === optionId)?.label !== label) {
          throw new ProtocolError("request_closed", "The choices have changed.");
        }
        await respond(tap, requestId, { optionId }, label);
        tap.answer(label);
      }),
      tick.onTap((tap, { requestId, optionId }) => {
        const { ticked } = open(tap, requestId).card;
        change(tap.place, requestId, {
          ticked: ticked.includes(optionId) ? ticked.filter((id) => id !== optionId) : [...ticked, optionId],
        });
        redraw(tap.place);
      }),
      submitTicked.onTap(async (tap, { requestId }) => {
        const { request, card } = open(tap, requestId);
        const chosen = request.options.filter(({ id }) => card.ticked.includes(id));
        if (chosen.length === 0) return tap.answer("Tick at least one choice first.");
        await respond(
          tap,
          requestId,
          { optionIds: chosen.map(({ id }) => id) },
          chosen.map(({ label }) => label).join(", "),
        );
      }),
      toggle.onTap((tap, { requestId, what }) => {
        change(tap.place, requestId, { [what]: !open(tap, requestId).card[what] });
        redraw(tap.place);
      }),
      pressKey.onTap(async (tap, { requestId, key }) => {
        const { visit, request } = open(tap, requestId);
        await act(bot.sessions, visit.session, tap.id, {
          kind: "terminal.key",
          data: { keys: [key], pane: request.pane, requestId },
        });
      }),
    ].map(oncePosted),
  };
}
