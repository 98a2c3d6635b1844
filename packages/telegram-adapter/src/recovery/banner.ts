import type { Session } from "@ccgram/protocol";
import { SerialByKey } from "@ccgram/session-core";
import * as z from "zod";
import type { Bot, FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { present, redraw, withdraw, type Card } from "../cards.js";
import type { InSession, Tap } from "../inbox/incoming.js";
import { promptText } from "../inbox/route-message.js";
import { placeKey, type Place } from "../place.js";
import { unpinUnless } from "../prompts/pin.js";
import { dropWaiting, keptLine } from "../prompts/waiting.js";
import { refusal, requireSession } from "../refusals.js";
import { hasEnded, providerOf } from "../session-kind.js";
import { browse, listPast } from "../start/choice.js";
import { folderExists } from "../start/habits.js";
import { launch } from "../start/launch.js";
import { closePicker, showPicker } from "../start/picker.js";
import { bold, code, concat, lines } from "../text/index.js";
import { agentLabel, shortPath } from "../wording.js";
import { deleteTopic } from "./deletion.js";

export const startAgain = defineButton(
  "recovery.start",
  z.object({ again: z.enum(["fresh", "continue", "resume"]), provider: z.string().optional() }),
);
export const keepShell = defineButton("recovery.shell", z.null());
const deletion = defineButton("recovery.delete", z.enum(["ask", "yes", "no"]));

/** An agent cannot resume a conversation in which nothing was written. */
const resumableId = ({ formerAgent, conversation }: Session): string | undefined =>
  conversation?.id === formerAgent?.conversationId ? conversation?.id : undefined;

async function bannerCard(bot: Bot, place: Place, session: Session): Promise<Card> {
  const host = await bot.sessions.host();
  const { formerAgent } = session;
  const isGone = session.status.state === "dead";
  const label = agentLabel(providerOf(session), host);
  const resume = resumableId(session)
    ? startAgain("⏪ Resume", { again: "resume" }, "primary")
    : listPast("⏪ Resume", { provider: formerAgent?.provider ?? null, page: 0 });
  return {
    text: lines(
      bold(isGone ? "💥 The terminal is gone." : `✅ ${label} has exited.`),
      concat(`${label} was in `, code(shortPath(session.cwd, host))),
      resumableId(session) && "Resume reopens this conversation; Continue, the folder's newest.",
      keptLine(bot, place),
    ),
    buttons: [
      formerAgent ? [resume, startAgain("▶ Continue", { again: "continue" })] : [],
      [startAgain("🆕 Fresh", { again: "fresh" }), deletion("🗑 Delete", "ask")],
      isGone ? [] : [keepShell("⌨ Use the shell", null)],
    ],
  };
}

const deletionCard = ({ status }: Session): Card => ({
  text: lines(
    bold("Delete this topic and all its messages?"),
    status.state === "dead" ? "Your files stay." : "Your files and the terminal stay.",
  ),
  buttons: [[deletion("🗑 Delete topic", "yes", "danger"), deletion("Keep it", "no")]],
});

/** A topic whose agent has gone holds one banner, until something runs there again. */
export const recovery: FeatureFactory = (bot) => {
  const banners = bot.memory.slot("recovery.banner", z.number());
  const drawing = new SerialByKey();

  /** The end of the feed and a user's message can both ask for the banner at once. */
  const inTurn = (place: Place, work: () => Promise<void>): Promise<void> =>
    drawing.run(placeKey(place), work);

  async function endedSession(place: Place): Promise<Session | null> {
    const session = await bot.topics.sessionIn(place);
    return session && hasEnded(session) ? session : null;
  }

  async function takeDown(place: Place): Promise<void> {
    const messageId = banners.get(place);
    if (messageId === null) return;
    banners.delete(place);
    await withdraw(bot, place, messageId);
  }

  const show = (place: Place, where: "in place" | "at the foot"): Promise<void> =>
    inTurn(place, async () => {
      const session = await endedSession(place);
      if (!session) return;
      if (where === "at the foot") await takeDown(place);
      banners.set(
        place,
        await present(bot, place, banners.get(place), await bannerCard(bot, place, session)),
      );
    });

  const tidy = (place: Place): Promise<void> =>
    inTurn(place, async () => {
      if (banners.get(place) !== null && !(await endedSession(place))) await takeDown(place);
    });

  function requireEnded(tap: Tap): InSession<Tap> {
    const visit = requireSession(tap);
    if (!hasEnded(visit.session)) throw refusal("The session is running again already.");
    return visit;
  }

  /** The tapped message goes on to tell what came of the tap, so it is no longer the banner. */
  const handOver = ({ place, messageId }: Tap): Promise<void> =>
    inTurn(place, async () => {
      if (banners.get(place) === messageId) banners.delete(place);
    });

  return {
    onTopicChanged: tidy,
    onUnbound: tidy,
    async onEnded(topic, what) {
      const isSpent = what === "terminal" && bot.prompts.waiting(topic).length === 0;
      if (isSpent && bot.settings.autodeleteDeadTopics) return deleteTopic(bot, topic, { confirmed: false });
      await show(topic, "in place");
    },
    async onEndedText(incoming) {
      bot.prompts.submit({ ...incoming, text: promptText(incoming) });
      await show(incoming.place, "at the foot");
    },
    commands: [
      {
        name: "restore",
        description: "Bring back a session that has ended",
        async run(visit) {
          if (!hasEnded(requireSession(visit).session)) throw refusal("This session has not ended.");
          await show(visit.place, "at the foot");
        },
      },
    ],
    buttons: [
      startAgain.onTap(async (tap, choice) => {
        const { session } = requireEnded(tap);
        const resume = choice.again === "resume" ? resumableId(session) : undefined;
        if (choice.again === "resume" && !resume)
          throw refusal("Its conversation is not known. Use /resume.");
        const draft = { ...choice, resume };
        await handOver(tap);
        closePicker(bot, tap.place);
        if (await folderExists(bot, session.cwd)) return launch(bot, tap, draft, tap.messageId);
        await showPicker(bot, tap, browse(draft), tap.messageId, `The folder ${session.cwd} is gone.`);
      }),
      keepShell.onTap(async (tap) => {
        const { session } = requireEnded(tap);
        await handOver(tap);
        const dropped = dropWaiting(bot, tap.place);
        await bot.sessions.keepShell(session.id);
        unpinUnless(bot, tap.place, session.provider);
        await redraw(bot, tap, { text: lines("⌨ This topic now talks to the shell.", dropped) });
      }),
      deletion.onTap(async (tap, step) => {
        const { topic, session } = requireEnded(tap);
        if (step === "yes") return deleteTopic(bot, topic, { confirmed: true });
        await redraw(
          bot,
          tap,
          step === "ask" ? deletionCard(session) : await bannerCard(bot, tap.place, session),
        );
      }),
    ],
  };
};
