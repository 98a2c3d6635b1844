import { commandOf } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { withEdit } from "../inbox/pieces.js";
import { promptText } from "../inbox/route-message.js";
import { hasMedia } from "../inbox/updates.js";
import { withoutBang } from "../shell/commands.js";

const correct = defineButton(
  "prompt.correct",
  z.object({ messageId: z.number(), text: z.string(), kind: z.enum(["message", "shell"]) }),
  { once: true },
);

/** Editing a message that waits replaces it. Editing one that went in offers to send the new text. */
export const promptEdits: FeatureFactory = (bot) => ({
  async onEdit(incoming) {
    const { place, messageId } = incoming;
    const prompt = bot.prompts.ofMessage(place, messageId);
    // Telegram also reports edits that change no word.
    if (!prompt || prompt.state === "cancelled" || prompt.pieces[messageId] === incoming.pieces[messageId])
      return;
    const text = prompt.kind === "shell" ? withoutBang(incoming.text) : promptText(incoming);
    const literal = prompt.literal || incoming.literal;
    // A caption or a piece of a paste is only part of its prompt.
    const isPart = Object.keys(prompt.pieces).length > 1 || hasMedia(incoming.message);
    const edited = isPart ? withEdit(prompt, incoming) : { text, pieces: incoming.pieces };
    if (edited.text === prompt.text) return;
    if (["waiting", "asking", "returned"].includes(prompt.state)) {
      bot.prompts.update(prompt.id, { ...edited, literal });
      await bot.chat.react(place, messageId, "✍");
      return;
    }
    if (!incoming.text) return;
    const isCommand = prompt.kind === "shell" || commandOf({ text, literal }) !== null;
    const correction = {
      messageId,
      kind: prompt.kind,
      text: isCommand ? text : `Correction to my earlier message:\n${text}`,
    };
    await bot.chat.send(place, "The agent does not see this edit.", {
      replyTo: messageId,
      buttons: [[correct(isCommand ? "Run the new command" : "Send the correction", correction)]],
    });
  },
  buttons: [
    correct.onTap(async (tap, correction) => {
      bot.prompts.submit({ place: tap.place, key: tap.id, ...correction });
      await bot.chat.remove(tap.place, tap.messageId);
    }),
  ],
});
