import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { defineButton, type Keyboard } from "../buttons/kinds.js";
import { rowsOf } from "../cards.js";
import { watchBacklog } from "../delivery/backlog.js";
import { offerJump } from "../delivery/jump.js";
import type { TurnSummary } from "../feature.js";
import type { Writer } from "../outbox/writer.js";
import { placeKey, placeOf, stableId, type Place } from "../place.js";
import { hasEnded } from "../session-kind.js";
import { oneLine, type Formatted } from "../text/index.js";
import { bubbleText, phaseOf } from "./bubble-text.js";

const interrupt = defineButton("status.interrupt", z.null(), { urgent: true });
const repeat = defineButton("status.repeat", z.string(), { once: true });

/** A turn that is over sooner never shows as working. */
const SETTLE_MS = 2000;
/** Under a backlog the figures compete with the replies that they count. */
const LAG_REFRESH_MS = 60_000;

interface View {
  text: Formatted;
  buttons: Keyboard;
  /** When it changes, the bubble moves below what was posted since. */
  stage: string;
  digest: string;
  behind: boolean;
}

/** One silent message in each topic that says what the agent is doing. */
export const statusBubble: FeatureFactory = (bot) => {
  const { chat, topics } = bot;
  const bubbles = bot.memory.slot(
    "status.bubble",
    z.object({ messageId: z.number(), stage: z.string(), digest: z.string() }),
  );
  const lastTurns = bot.memory.slot(
    "status.turn",
    z.object({
      outcome: z.enum(["completed", "interrupted", "failed"]),
      edited: z.boolean(),
      endedAt: z.number(),
    }),
  );
  const lagShownAt = new Map<string, number>();

  /** Null: there should be no bubble. */
  async function viewOf(place: Place): Promise<View | null | "unknown"> {
    const topic = topics.bound(place);
    const session = topic && (await bot.sessions.get(topic.sessionId));
    if (!topic || !session) return null;
    const lag = backlog.lagOf(place);
    if (topic.blocked || (session.status.state === "unknown" && !lag && !session.warning)) return "unknown";
    const phase = phaseOf(session);
    const lastTurn = phase === "ready" ? lastTurns.get(place) : null;
    const hasNews =
      phase === "working" || lastTurn !== null || session.warning !== null || bubbles.get(place) !== null;
    if (!lag && (bot.settings.hideStatus || hasEnded(session) || session.shell || !hasNews)) return null;

    const recent = phase === "ready" ? bot.prompts.recent(place, 2) : [];
    const offered = bot.features.flatMap(
      (feature) => feature.bubbleButtons?.(topic, session, lastTurn) ?? [],
    );
    const buttons: Keyboard = [
      lag ? [offerJump("⏭ Jump to live", null)] : [],
      phase === "working" ? [interrupt("⏹ Esc", null)] : [],
      ...rowsOf(offered.flat(), 2),
      recent.map((text) => repeat(`↩ ${oneLine(text, 24)}`, text)),
    ];
    const text = bubbleText(session, lag);
    const stage = lag
      ? `behind ${lag.backlog.items}`
      : phase === "ready"
        ? `ready ${lastTurn?.endedAt}`
        : "busy";
    return { text, buttons, stage, digest: stableId(JSON.stringify([text, buttons])), behind: lag !== null };
  }

  function isShown(place: Place, { stage, digest }: View): boolean {
    const bubble = bubbles.get(place);
    return bubble?.stage === stage && bubble.digest === digest;
  }

  async function remove(place: Place): Promise<boolean> {
    const bubble = bubbles.get(place);
    if (bubble && !(await chat.remove(place, bubble.messageId))) return false;
    bubbles.delete(place);
    return true;
  }

  /** A new bubble is sent only once the old one is known to be gone, so there are never two. */
  async function draw(place: Place, writer: Writer): Promise<void> {
    const view = await viewOf(place);
    let bubble = bubbles.get(place);
    if (!view || view === "unknown" || isShown(place, view)) return;
    const { text, buttons, stage, digest } = view;
    if (bubble && bubble.stage !== stage && chat.newest(place) !== bubble.messageId && (await remove(place)))
      bubble = null;
    if (bubble && bubble.digest !== digest && !(await writer.edit(bubble.messageId, text, { buttons })))
      bubble = null;
    const messageId = bubble?.messageId ?? (await writer.send(text, { buttons }));
    bubbles.set(place, { messageId, stage, digest });
  }

  /** Not awaited: a turn that waits for budget takes on the priority of a later one. */
  const worker = bot.tasks.worker("showing the status", async (place) => {
    const view = await viewOf(place);
    if (!view && bubbles.get(place)) await remove(place);
    if (!view || view === "unknown" || isShown(place, view)) return;
    const shownAt = lagShownAt.get(placeKey(place));
    if (
      view.behind &&
      performance.now() - (shownAt ?? -Infinity) < LAG_REFRESH_MS &&
      chat.isShort(place, "status")
    )
      return;
    if (view.behind) lagShownAt.set(placeKey(place), performance.now());
    else lagShownAt.delete(placeKey(place));
    const priority = view.behind ? "answer" : "status";
    bot.tasks.run("showing the status", () =>
      chat.turn(place, { priority, collapse: "bubble" }, (writer) => draw(place, writer)),
    );
  });
  const refresh = (place: Place): void => worker.pokeIn(placeOf(place), SETTLE_MS);
  const backlog = watchBacklog(bot, (place) => worker.poke(place));

  function showTurn(place: Place, { outcome, edited }: TurnSummary): void {
    lastTurns.set(place, { outcome, edited, endedAt: Date.now() });
    refresh(place);
  }

  return {
    start: () => topics.all().forEach((topic) => backlog.check(topic)),
    onTopicChanged: refresh,
    onDelivered: (topic) => backlog.check(topic),
    onEvent(event) {
      if (event.type === "feed.grew")
        for (const topic of topics.ofSession(event.sessionId)) backlog.check(topic);
    },
    onTurnEnd(topic, turn) {
      // The turn with which an adopted conversation opens is no reason for a bubble.
      if (!bubbles.get(topic) && !turn.edited && bot.prompts.recent(topic, 1).length === 0) return;
      showTurn(topic, turn);
    },
    onEditsFound: showTurn,
    onUnbound(place) {
      lastTurns.delete(place);
      return remove(place);
    },
    buttons: [
      interrupt.onTap(async (tap) => {
        if (tap.session) await act(bot.sessions, tap.session, tap.id, { kind: "run.interrupt", data: {} });
        tap.answer("Interrupted");
      }),
      repeat.onTap((tap, text) => {
        bot.prompts.submit({ ...tap, key: tap.id, text });
        tap.answer(`Sending: ${oneLine(text, 150)}`);
      }),
    ],
  };
};
