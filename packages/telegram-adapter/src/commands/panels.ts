import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { defineButton } from "../buttons/kinds.js";
import { present, redraw, reply, withdraw } from "../cards.js";
import type { Tap, Visit } from "../inbox/incoming.js";
import { isPrivate, type Place } from "../place.js";
import { refusal, requireSession } from "../refusals.js";
import { hasEnded } from "../session-kind.js";
import { NEEDS_TOPIC } from "../start/choice.js";
import { run, runCommand } from "./actions.js";
import { forward } from "./forwarding.js";
import { askFirst, FRONT, Order, panelCard, sendToAgent, turnTo } from "./panel-pages.js";

const confirm = defineButton("panel.confirm", Order, { once: true });
/** Takes away the message that it is on. */
export const dismiss = defineButton("panel.dismiss", z.null(), { anySession: true });

/** What a panel's buttons depend on. */
const subjectOf = (session: Session | null): string =>
  session ? [session.id, session.provider, hasEnded(session)].join() : "";

/** Each topic has at most one panel, pinned, which follows the topic's session. */
export const panels: FeatureFactory = (bot) => {
  const shown = bot.memory.slot("panel.shown", z.object({ messageId: z.number(), subject: z.string() }));
  const pointers = bot.memory.slot("panel.pointer", z.number());
  const cannotPin = new Set<number>();

  async function pin(place: Place, messageId: number): Promise<void> {
    if (cannotPin.has(place.chatId)) return;
    const request = { chat_id: place.chatId, message_id: messageId, disable_notification: true };
    await bot.chat.call(place, "pinChatMessage", request, { priority: "reply" }).catch((error: unknown) => {
      if (failedWith(error, "no_rights")) cannotPin.add(place.chatId);
      else if (!failedWith(error, "message_gone")) throw error;
    });
  }

  /** An edit far up the topic would go unseen, so a reply at the foot leads to it. */
  async function pointTo(place: Place, panelId: number): Promise<void> {
    const earlier = pointers.get(place);
    pointers.set(
      place,
      await bot.chat.send(place, "☰ Tap the quote to go to the panel.", { replyTo: panelId }),
    );
    if (earlier !== null) await bot.chat.remove(place, earlier);
  }

  async function open({ place, session }: Visit): Promise<void> {
    const earlier = shown.get(place)?.messageId ?? null;
    const messageId = await present(bot, place, earlier, await panelCard(bot, place, session, FRONT));
    shown.set(place, { messageId, subject: subjectOf(session) });
    // Somebody may have unpinned it.
    bot.tasks.run("pinning a panel", () => pin(place, messageId));
    refresh.poke(place);
    if (messageId === earlier) await pointTo(place, messageId);
  }

  const refresh = bot.tasks.worker("refreshing a panel", async (place) => {
    const panel = shown.get(place);
    if (!panel || bot.topics.get(place)?.blocked) return;
    const session = await bot.topics.sessionIn(place);
    const subject = subjectOf(session);
    if (subject === panel.subject || session?.status.state === "unknown") return;
    const { text, buttons } = await panelCard(bot, place, session, FRONT);
    const exists = await bot.chat
      .edit(place, panel.messageId, text, { buttons, priority: "reply" })
      .catch((error: unknown) =>
        failedWith(error, "topic_closed", "topic_gone") ? true : Promise.reject(error),
      );
    if (shown.get(place)?.messageId !== panel.messageId) return;
    if (exists) shown.set(place, { ...panel, subject });
    else shown.delete(place);
  });

  async function carryOut(tap: Tap, { command, provider }: z.infer<typeof Order>): Promise<void> {
    if (provider === null) return runCommand(bot, tap, command);
    const visit = requireSession(tap);
    if (visit.session.provider !== provider || hasEnded(visit.session))
      throw refusal("That agent no longer runs here.");
    await forward(bot, visit, { text: `/${command}`, key: tap.id });
    tap.answer(`/${command}`);
  }

  return {
    onTopicChanged: (topic) => refresh.poke(topic),
    onUnbound: (place) => refresh.poke(place),
    onChatRestored: (chatId) => cannotPin.delete(chatId),
    async onGeneralText(incoming) {
      // In a group, General is also where people talk to each other.
      if (!shown.get(incoming.place)) await open(incoming);
      else if (isPrivate(incoming.place) || incoming.text.startsWith("/"))
        await reply(bot, incoming, NEEDS_TOPIC);
    },
    commands: [{ name: "commands", description: "Open the panel of commands", menu: true, run: open }],
    buttons: [
      run.onTap((tap, name) => runCommand(bot, tap, name)),
      turnTo.onTap(async (tap, page) => redraw(bot, tap, await panelCard(bot, tap.place, tap.session, page))),
      sendToAgent.onTap(carryOut),
      askFirst.onTap((tap, { question, ...order }) =>
        reply(bot, tap, {
          text: question,
          buttons: [[confirm("Yes", order, "danger"), dismiss("No", null)]],
        }),
      ),
      confirm.onTap(async (tap, order) => {
        await carryOut(tap, order);
        await withdraw(bot, tap.place, tap.messageId);
      }),
      dismiss.onTap((tap) => withdraw(bot, tap.place, tap.messageId)),
    ],
  };
};
