import { ProtocolError, type Session } from "@ccgram/protocol";
import type { Message } from "@grammyjs/types";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { withdraw } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import { withEdit } from "../inbox/pieces.js";
import { promptText } from "../inbox/route-message.js";
import { GENERAL, type Place } from "../place.js";
import { offerAgent } from "../prompts/for-agent.js";
import { refusal } from "../refusals.js";
import { hasEnded } from "../session-kind.js";
import { code, concat, lines } from "../text/index.js";
import { download, DOWNLOAD_LIMIT, MAX_DOWNLOAD_BYTES, sizeInWords } from "./download.js";
import { heldUploads, Upload, type SentFile } from "./held.js";

const sendAnyway = defineButton("files.retry", Upload, { once: true });

function fileIn({ photo, document, audio, animation, date, message_id }: Message): SentFile[] {
  const largest = photo?.toSorted((a, b) => a.width - b.width).at(-1);
  // A GIF is a video that Telegram also lists as a document.
  const named = animation ? undefined : (document ?? audio);
  const file = largest ?? named;
  if (!file) return [];
  const stamp = new Date(date * 1000).toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "_");
  const name = largest ? `photo_${stamp}_${message_id}.jpg` : (named?.file_name ?? `file_${stamp}`);
  return [{ fileId: file.file_id, name, size: file.file_size ?? 0 }];
}

const canTake = (session: Session | null): session is Session => session !== null && !hasEnded(session);

/** Photos, albums and documents: saved in the session's folder, and named to the agent in one prompt. */
export const uploads: FeatureFactory = (bot) => {
  const held = heldUploads(bot);

  async function save(place: Place, session: Session, upload: Upload): Promise<void> {
    const { files } = upload;
    const replyTo = upload.messageId;
    if (bot.prompts.ofMessage(place, replyTo)) return;
    const attachments: string[] = [];
    try {
      const fetched = await Promise.all(
        files.map(async ({ fileId, name }) => ({ name, bytes: await download(bot, fileId) })),
      );
      for (const { name, bytes } of fetched)
        attachments.push(await bot.sessions.workspace.saveFile(session.id, name, bytes));
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      const buttons = [[sendAnyway("Try again", upload)]];
      await bot.chat.send(place, `⚠️ Not sent. ${error.message}`, { replyTo, buttons, sound: true });
      return;
    }
    if (session.shell && session.status.state !== "starting" && files.length > 0) {
      const saved = attachments.map((path) => concat("📎 Saved as ", code(path)));
      await bot.chat.send(place, lines(...saved), { replyTo });
    } else {
      // Its caption may have been edited during the download.
      const prompt = held.get(place, String(replyTo)) ?? upload;
      const text = prompt.text || "See the attached.";
      bot.prompts.submit({ ...prompt, place, text, attachments, literal: true });
    }
  }

  async function take(visit: Visit, upload: Upload): Promise<void> {
    const { place, session } = visit;
    if (canTake(session)) return save(place, session, upload);
    held.set(place, upload, String(upload.messageId));
    const text = "📎 This is kept until an agent runs here.";
    await bot.chat.send(place, text, { replyTo: upload.messageId });
    await offerAgent(bot, visit);
    worker.poke(place);
  }

  const worker = bot.tasks.worker("saving kept files", async (place) => {
    for (const { key, value } of held.all(place).sort((a, b) => a.value.messageId - b.value.messageId)) {
      const session = await bot.topics.sessionIn(place);
      if (!canTake(session)) return;
      await save(place, session, value);
      held.delete(place, key);
      bot.notify("onPromptsChanged", place);
    }
  });

  return {
    onTopicChanged(topic) {
      if (held.all(topic).length > 0) worker.poke(topic);
    },
    async onEdit(incoming) {
      const { place, messageId } = incoming;
      const kept = held.all(place).find(({ value }) => messageId in value.pieces);
      if (!kept) return;
      held.set(place, { ...kept.value, ...withEdit(kept.value, incoming) }, kept.key);
      await bot.chat.react(place, messageId, "✍");
    },
    async onMedia(incoming) {
      const { place, messageId, messages, pieces, writtenAt, late } = incoming;
      const all = messages.flatMap(fileIn);
      if (all.length === 0) return false;
      if (place.threadId === GENERAL) throw refusal("Send files in a session's topic.");
      const files = all.filter(({ size }) => size <= MAX_DOWNLOAD_BYTES);
      const upload = { messageId, files, text: promptText(incoming).trim(), pieces, writtenAt, late };
      if (files.length === messages.length) return take(incoming, upload);

      const tooLarge = all.filter((file) => !files.includes(file));
      const text = lines(
        "⚠️ Not sent.",
        ...tooLarge.map(({ name, size }) => `${name} is ${sizeInWords(size)}.`),
        tooLarge.length > 0 && DOWNLOAD_LIMIT,
        all.length < messages.length && "An agent cannot take a video.",
      );
      const rest = files.length > 0 || incoming.text ? [sendAnyway("Send the rest", upload)] : [];
      await bot.chat.send(place, text, { replyTo: messageId, buttons: [rest], sound: true });
      return true;
    },
    buttons: [
      sendAnyway.onTap(async (tap, upload) => {
        await take(tap, { ...upload, writtenAt: Date.now(), late: false });
        await withdraw(bot, tap.place, tap.messageId);
      }),
    ],
  };
};
