import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { reply } from "../cards.js";
import type { BotCommand } from "../feature.js";
import type { Visit } from "../inbox/incoming.js";
import type { TopicSettings } from "../options.js";
import { dropWaiting } from "../prompts/waiting.js";
import { refusal, requireSession } from "../refusals.js";
import { hadAgent, hasEnded } from "../session-kind.js";
import { setUp } from "../start/choice.js";
import { lines } from "../text/index.js";
import { counted } from "../wording.js";
import { commandButton } from "./actions.js";

const RECALLED = 20;

/** The kind is fixed when the button is made, so a prompt never runs in a shell that came later. */
const resend = defineButton(
  "recall.send",
  z.object({ text: z.string(), kind: z.enum(["message", "shell"]) }),
);

/** Commands that show or change one topic. */
export const topicCommands: FeatureFactory = (bot) => {
  const lastCycled = bot.memory.slot("settings.cycled", z.string());

  /** Without an argument the command steps to the next value. */
  function setting<Key extends keyof TopicSettings>(
    command: Omit<BotCommand, "run">,
    key: Key,
    meanings: Record<TopicSettings[Key], string>,
  ): BotCommand {
    const values = Object.keys(meanings) as TopicSettings[Key][];
    return {
      ...command,
      async run(visit, args) {
        const { place, topic } = requireSession(visit);
        // A command that comes again after a crash must not step twice.
        const step = lastCycled.get(place) === visit.id ? 0 : 1;
        const value = args
          ? values.find((each) => each === args.toLowerCase())
          : values[(values.indexOf(topic.settings[key]) + step) % values.length];
        if (value === undefined) throw refusal(`Choose from ${values.join(", ")}.`);
        lastCycled.set(place, visit.id);
        bot.topics.update(place, { settings: { ...topic.settings, [key]: value } });
        const buttons = [[commandButton("Change", command.name)]];
        await reply(bot, visit, { text: `Tool calls: ${value}. ${meanings[value]}`, buttons });
      },
    };
  }

  async function recall(visit: Visit): Promise<void> {
    const kind = hadAgent(requireSession(visit).session) ? "message" : "shell";
    const texts = bot.prompts.recent(visit.place, RECALLED);
    const heading = kind === "shell" ? "Tap one to run it in the shell." : "Tap one to send it again.";
    await reply(bot, visit, {
      text: texts.length > 0 ? heading : "Nothing has been sent here yet.",
      buttons: texts.map((text) => [resend(text, { text, kind })]),
    });
  }

  async function unbind(visit: Visit): Promise<void> {
    const { place, session } = requireSession(visit);
    // What waits was written for this session, and must not reach the topic's next one.
    const dropped = dropWaiting(bot, place);
    bot.topics.unbind(place);
    const minutes = session.scope === "created" ? bot.settings.unboundWindowTtlMinutes : 0;
    const fate =
      minutes > 0
        ? `The terminal closes in ${counted(minutes, "minute")}, once idle.`
        : "The terminal keeps running.";
    await reply(bot, visit, {
      text: lines(session.status.state === "dead" ? "🔌 Unbound." : `🔌 Unbound. ${fate}`, dropped),
      buttons: [[setUp("Set up session", null)]],
    });
  }

  return {
    commands: [
      setting({ name: "verbose", description: "Change how tool calls are shown" }, "toolMode", {
        ephemeral: "One rolling message, removed when the turn ends.",
        verbose: "A message for each call.",
        batched: "Grouped in one message, which stays.",
      }),
      setting({ name: "toolcalls", description: "Show or hide tool calls" }, "toolCalls", {
        default: `They are ${bot.settings.hideToolCalls ? "hidden" : "shown"}, as in other topics.`,
        shown: "They always appear in this topic.",
        hidden: "They never appear in this topic.",
      }),
      { name: "recall", description: "Send a recent message again", run: recall },
      { name: "unbind", description: "Stop following this session", run: unbind },
    ],
    buttons: [
      resend.onTap((tap, prompt) => {
        bot.prompts.submit({ ...tap, ...prompt, key: tap.id });
        if (hasEnded(requireSession(tap).session)) tap.answer("Kept until the session is back.");
      }),
    ],
  };
};
