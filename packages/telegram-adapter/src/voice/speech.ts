import type { FeatureFactory } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import { placeKey } from "../place.js";
import { isBlank, markdown } from "../text/index.js";

/** Nobody listens through a backlog, and each note costs money and budget. */
const MAX_WAITING = 3;

/** The words without their Markdown and their code blocks. */
async function spokenText(source: string): Promise<string> {
  const { text, entities } = await markdown(source);
  return entities
    .filter(({ type }) => type === "pre")
    .sort((a, b) => b.offset - a.offset)
    .reduce((rest, { offset, length }) => rest.slice(0, offset) + rest.slice(offset + length), text);
}

/** A voice note follows each of the agent's texts. The text has arrived by then, so a failure is only logged. */
export const spokenReplies: FeatureFactory = (bot) => {
  const speak = bot.options.assist?.speak;
  if (!speak) return {};
  const waiting = new Map<string, string[]>();

  const worker = bot.tasks.worker("speaking a reply", async (place) => {
    const source = waiting.get(placeKey(place))?.shift();
    if (source === undefined) return void waiting.delete(placeKey(place));
    try {
      const text = await spokenText(source);
      if (!isBlank(text)) {
        const { bytes, fileName: name } = await speak(text);
        await bot.chat.sendFile(place, { as: "voice", bytes, name }, { priority: "tool" });
      }
    } catch (error) {
      if (failedWith(error, "stopped")) throw error;
      bot.logger.warn({ err: error }, "Telegram: a reply could not be spoken");
    }
    worker.poke(place);
  });

  return {
    onReplyDelivered(topic, { text }) {
      const key = placeKey(topic);
      waiting.set(key, [...(waiting.get(key) ?? []), text].slice(-MAX_WAITING));
      worker.poke(topic);
    },
  };
};
