import { reasonOf } from "@ccgram/session-core/ports";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { defineButton } from "../buttons/kinds.js";
import { withdraw } from "../cards.js";
import { download, DOWNLOAD_LIMIT, MAX_DOWNLOAD_BYTES } from "../files/download.js";
import type { Tap, Visit } from "../inbox/incoming.js";
import { promptText } from "../inbox/route-message.js";
import { GENERAL } from "../place.js";
import { offerAgent } from "../prompts/for-agent.js";
import { refusal, requireUndecided } from "../refusals.js";
import { isPlainShell } from "../session-kind.js";
import { runConfirmed } from "../shell/commands.js";
import { suggestFor } from "../shell/suggestions.js";
import { isBlank } from "../text/index.js";

const Note = z.object({
  messageId: z.number(),
  fileId: z.string(),
  mime: z.string(),
  quoted: z.string().nullable(),
  /** Null: it is for whichever agent is started here. */
  sessionId: z.string().nullable(),
  forShell: z.boolean(),
});
type Note = z.infer<typeof Note>;

const EXTENSIONS: Record<string, string> = { "audio/mpeg": "mp3", "audio/mp4": "m4a" };

const rules = { anySession: true };
const send = defineButton("voice.send", z.object({ note: Note, text: z.string() }), rules);
const discard = defineButton("voice.discard", z.null(), rules);
const tryAgain = defineButton("voice.again", Note, rules);

/** Voice messages become text, which is shown before it goes anywhere. */
export const dictation: FeatureFactory = (bot) => {
  const { chat } = bot;

  async function transcribe({ fileId, mime }: Note): Promise<string> {
    const service = bot.options.assist?.transcribe;
    if (!service) throw refusal("Voice messages need a transcription service. Set CCGRAM_WHISPER_PROVIDER.");
    const fileName = `voice.${EXTENSIONS[mime] ?? "ogg"}`;
    const text = await service({ bytes: await download(bot, fileId), fileName, mime });
    if (isBlank(text)) throw refusal("No words were heard in this message.");
    return text.trim();
  }

  async function pass(
    visit: Visit,
    note: Note,
    text: string,
    when?: { writtenAt: number; late: boolean },
  ): Promise<void> {
    const { messageId, quoted } = note;
    if (note.forShell) {
      if (!(await suggestFor(bot, { ...visit, messageId }, text))) runConfirmed(bot, visit, text);
      return;
    }
    bot.prompts.submit({
      ...when,
      place: visit.place,
      messageId,
      text: promptText({ text, quoted }),
      literal: true,
    });
    await offerAgent(bot, visit);
  }

  async function hear(visit: Visit, note: Note, when?: { writtenAt: number; late: boolean }): Promise<void> {
    const { place } = visit;
    const replyTo = note.messageId;
    let text: string;
    try {
      text = await transcribe(note);
    } catch (error) {
      if (failedWith(error, "stopped")) throw error;
      const buttons = [[tryAgain("Try again", note)]];
      await chat.send(place, `⚠️ Not sent. ${reasonOf(error)}`, { replyTo, buttons, sound: true });
      return;
    }
    // Without a model to confirm a command, misheard words would run as one.
    const wouldRun = note.forShell && !bot.options.assist?.suggestCommand;
    if (bot.settings.voiceAutosend && !wouldRun) {
      await Promise.all([chat.send(place, `🎤 ${text}`, { replyTo }), pass(visit, note, text, when)]);
      return;
    }
    const label = wouldRun ? "▶ Run as a command" : note.forShell ? "✓ Make a command" : "✓ Send to agent";
    const buttons = [[send(label, { note, text }, "primary"), discard("✗ Discard", null)]];
    await chat.send(place, `🎤 ${text}`, { replyTo, buttons });
  }

  function decide(tap: Tap, note?: Note): void {
    if (note?.sessionId && note.sessionId !== tap.topic?.sessionId)
      throw refusal("This was said to another session. Copy the text to send it here.");
    requireUndecided(bot, tap);
  }

  return {
    async onMedia(incoming) {
      const { message, messageId, place, quoted, topic, session, writtenAt, late } = incoming;
      if (!message.voice) return false;
      const { file_id: fileId, file_size: size = 0, mime_type: mime = "audio/ogg" } = message.voice;
      if (place.threadId === GENERAL) throw refusal("Send voice messages in a session's topic.");
      if (size > MAX_DOWNLOAD_BYTES) throw refusal(`Not sent. ${DOWNLOAD_LIMIT}`);
      const target = { sessionId: topic?.sessionId ?? null, forShell: isPlainShell(session) };
      return hear(incoming, { messageId, fileId, mime, quoted, ...target }, { writtenAt, late });
    },
    buttons: [
      send.onTap(async (tap, { note, text }) => {
        decide(tap, note);
        await pass(tap, note, text);
        await chat.editButtons(tap.place, tap.messageId, []);
      }),
      discard.onTap((tap) => {
        decide(tap);
        return withdraw(bot, tap.place, tap.messageId);
      }),
      tryAgain.onTap(async (tap, note) => {
        decide(tap, note);
        await hear(tap, note);
        await withdraw(bot, tap.place, tap.messageId);
      }),
    ],
  };
};
