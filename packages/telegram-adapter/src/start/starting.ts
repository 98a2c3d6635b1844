import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { redraw, reply, withdraw, type Card } from "../cards.js";
import { commandButton, runCommand } from "../commands/actions.js";
import type { Tap, Visit } from "../inbox/incoming.js";
import { promptText } from "../inbox/route-message.js";
import { GENERAL, linkTo } from "../place.js";
import { dropWaiting } from "../prompts/waiting.js";
import { refusal } from "../refusals.js";
import { hasEnded } from "../session-kind.js";
import { bold, code, concat, lines } from "../text/index.js";
import { cannotCreateTopics } from "../topics/creation.js";
import { describeSession } from "../wording.js";
import { exampleLine, findAgent } from "./agents.js";
import {
  bindTo,
  cancelStart,
  goTo,
  MENU,
  NEEDS_TOPIC,
  newTopic,
  setUp,
  toggleStar,
  tryAgain,
} from "./choice.js";
import { importFavourites, setStar } from "./habits.js";
import { finishInterruptedLaunches, isLaunching, launch, pickers } from "./launch.js";
import { unboundSessions } from "./menu.js";
import { answerByText, closePicker, openPicker, showPicker } from "./picker.js";
import { parseTypedLine } from "./typed-line.js";
import { isSpentTypedStart, reviseTypedStart, startByLine } from "./typed.js";

/** Gives a topic a session: by the picker, by one typed line, or by binding a window that exists. */
export const starting: FeatureFactory = (bot) => {
  const lastNewTopicTap = bot.memory.slot("start.topic", z.string());

  function requirePicker({ place }: Tap): void {
    if (!pickers(bot).get(place)) throw refusal("This set-up is closed. Send a message to begin again.");
  }

  /** What was written for a session that never came to be is dropped, so that it reaches no later one. */
  const dropHeld = ({ place, topic }: Visit): string | null => (topic ? null : dropWaiting(bot, place));

  async function bind(tap: Tap, sessionId: string): Promise<void> {
    const { place } = tap;
    const session = (await unboundSessions(bot, place.chatId)).find(({ id }) => id === sessionId);
    if (isLaunching(bot, place)) return;
    if (!session)
      return showPicker(bot, tap, MENU, tap.messageId, "That window is gone, or has a topic now.");
    const topic = await bot.topics.bind(place, sessionId, {
      from: hasEnded(session) ? "end" : "latest-reply",
    });
    bot.prompts.release(place);
    await redraw(bot, tap, {
      text: concat("🔗 Following ", describeSession(session, await bot.sessions.host())),
      buttons: [[commandButton("☰ Commands", "commands")]],
    });
    if (hasEnded(session)) await runCommand(bot, { ...tap, topic, session }, "restore");
  }

  async function openTopic(tap: Tap): Promise<void> {
    // Telegram cannot say whether a topic was made, so the request is never repeated.
    if (lastNewTopicTap.get(tap.place) === tap.id) return;
    lastNewTopicTap.set(tap.place, tap.id);
    const { chatId } = tap.place;
    const request = { chat_id: chatId, name: "New session" };
    const made = await bot.chat
      .call(tap.place, "createForumTopic", request, { attempts: 1 })
      .catch((error: unknown) => {
        throw failedWith(error, "no_rights", "no_topics") ? refusal(cannotCreateTopics(chatId)) : error;
      });
    const place = { chatId, threadId: made.message_thread_id };
    tap.answer("Go on in the topic “New session”.");
    await openPicker(bot, { ...tap, place, topic: null, session: null });
    const url = linkTo(place);
    if (url) await reply(bot, tap, { text: "Your topic is ready.", buttons: [[{ text: "Open it", url }]] });
  }

  async function welcome({ place, topic }: Visit, dropped: string | null): Promise<Card> {
    const next = place.threadId === GENERAL || topic ? newTopic : setUp;
    return {
      text: lines(
        bold("Each topic is one agent in your terminal."),
        concat(
          "Write in a new topic to start one, or say it there in a line: ",
          code(exampleLine(bot, await bot.sessions.host())),
        ),
        dropped,
      ),
      buttons: [
        [next("➕ New session", null, "primary")],
        [commandButton("📋 Sessions", "sessions"), commandButton("☰ Commands", "commands")],
      ],
    };
  }

  return {
    start() {
      importFavourites(bot);
      finishInterruptedLaunches(bot);
    },
    onBound: (topic) => closePicker(bot, topic),
    onUnbound: (place) => closePicker(bot, place),
    onEdit: (incoming) => reviseTypedStart(bot, incoming),
    // What is written to an agent while it starts is meant for whichever conversation it opens.
    async onPromptSubmitted(prompt) {
      const session = prompt.late ? null : await bot.topics.sessionIn(prompt);
      if (session?.hold?.reason === "starting") bot.prompts.update(prompt.id, { confirmed: true });
    },
    async onText(incoming) {
      // Where a session runs, `/help` is its agent's.
      if (incoming.topic || incoming.literal || incoming.text.toLowerCase() !== "/help")
        return isSpentTypedStart(bot, incoming);
      await reply(bot, incoming, await welcome(incoming, null));
      return true;
    },
    // Other words in a group's General are people's talk, and get no answer.
    async onGeneralText(incoming) {
      const line = incoming.literal ? null : parseTypedLine(incoming.text);
      if (!line?.project || !findAgent(await bot.sessions.host(), line.agent)) return false;
      await reply(bot, incoming, {
        ...NEEDS_TOPIC,
        text: lines(NEEDS_TOPIC.text, "Send that line in a new one."),
      });
      return true;
    },
    async onUnboundText(incoming) {
      // Forwarded words are somebody else's, and start nothing.
      if (!incoming.literal && !isLaunching(bot, incoming.place)) {
        if ((await answerByText(bot, incoming)) || (await startByLine(bot, incoming))) return;
      }
      bot.prompts.submit({ ...incoming, text: promptText(incoming) });
      if (!bot.topics.bound(incoming.place)) await openPicker(bot, incoming);
    },
    commands: [
      {
        name: "start",
        description: "What this bot does",
        async run(visit) {
          const picker = closePicker(bot, visit.place);
          if (picker) await withdraw(bot, visit.place, picker);
          await reply(bot, visit, await welcome(visit, picker ? dropHeld(visit) : null));
        },
      },
      {
        name: "bind",
        description: "Follow a window that has no topic",
        async run(visit) {
          if (visit.topic) throw refusal("This topic has a session. Use /unbind first.");
          if (visit.place.threadId === GENERAL) return reply(bot, visit, NEEDS_TOPIC);
          const windows = await unboundSessions(bot, visit.place.chatId);
          await showPicker(
            bot,
            visit,
            MENU,
            null,
            windows.length > 0 ? undefined : "Every window has a topic.",
          );
        },
      },
    ],
    buttons: [
      setUp.onTap((tap) => openPicker(bot, tap)),
      newTopic.onTap(openTopic),
      goTo.onTap((tap, view) => {
        requirePicker(tap);
        return showPicker(bot, tap, view, tap.messageId);
      }),
      toggleStar.onTap((tap, { path, star, view }) => {
        requirePicker(tap);
        setStar(bot, tap.userId, path, star);
        return showPicker(bot, tap, view, tap.messageId);
      }),
      bindTo.onTap((tap, sessionId) => {
        requirePicker(tap);
        return bind(tap, sessionId);
      }),
      tryAgain.onTap((tap, { id, draft }) => {
        requirePicker(tap);
        return launch(bot, { ...tap, id }, draft, tap.messageId);
      }),
      cancelStart.onTap(async (tap) => {
        if (isLaunching(bot, tap.place)) throw refusal("The session is already starting.");
        closePicker(bot, tap.place);
        const { session } = tap;
        const next = !session
          ? [setUp("Set up session", null)]
          : hasEnded(session)
            ? [commandButton("Restore", "restore")]
            : [];
        await redraw(bot, tap, { text: lines("Cancelled.", dropHeld(tap)), buttons: [next] });
      }),
    ],
  };
};
