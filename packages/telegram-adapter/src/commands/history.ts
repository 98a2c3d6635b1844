import type { Message, Part } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot, FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { redraw, reply, type Card } from "../cards.js";
import { refusal, requireSession } from "../refusals.js";
import {
  bold,
  concat,
  isBlank,
  italic,
  join,
  lines,
  markdown,
  oneLine,
  split,
  type Text,
} from "../text/index.js";

const MESSAGES_PER_READ = 20;
const MAX_TOOL_LINE = 80;

/** One read of the transcript can fill several pages. */
const Position = z.object({
  /** The cursors that led here from the newest messages. */
  trail: z.array(z.string()),
  /** -1 is the last. */
  page: z.int(),
  conversation: z.string().optional(),
});
type Position = z.infer<typeof Position>;

const turnTo = defineButton("history.page", Position);

async function renderPart(part: Part, role: Message["role"]): Promise<Text | null> {
  switch (part.type) {
    case "text":
      return role === "user" ? concat("👤 ", bold(part.text)) : markdown(part.text);
    case "tool":
      return `🔧 ${oneLine(`${part.name} ${part.title}`, MAX_TOOL_LINE)}`;
    case "notice":
      return italic(part.text);
    case "file":
      return `📎 ${part.name}`;
    case "image":
      return "🖼 An image";
    case "thinking":
      return null;
  }
}

async function historyCard(
  bot: Bot,
  sessionId: string,
  { trail, page, conversation }: Position,
): Promise<Card> {
  const history = await bot.sessions.history(sessionId, {
    limit: MESSAGES_PER_READ,
    before: trail.at(-1),
    conversation,
  });
  const messages = await Promise.all(
    history.messages.map(async ({ parts, role }) =>
      lines(...(await Promise.all(parts.map((part) => renderPart(part, role))))),
    ),
  );
  const text = join(messages, "\n\n");
  const pages = split(isBlank(text) ? "Nothing has been said here." : text);
  const index = page < 0 ? pages.length - 1 : Math.min(page, pages.length - 1);
  const { prevCursor } = history;
  const older =
    index > 0 ? { trail, page: index - 1 } : prevCursor && { trail: [...trail, prevCursor], page: -1 };
  const newer =
    index < pages.length - 1
      ? { trail, page: index + 1 }
      : trail.length > 0 && { trail: trail.slice(0, -1), page: 0 };
  const same = { conversation: history.conversation ?? undefined };
  return {
    text: pages[index] ?? "",
    buttons: [
      [
        ...(older ? [turnTo("◀ Older", { ...older, ...same })] : []),
        ...(newer ? [turnTo("Newer ▶", { ...newer, ...same })] : []),
      ],
    ],
  };
}

export const history: FeatureFactory = (bot) => ({
  commands: [
    {
      name: "history",
      description: "Page through the conversation",
      async run(visit) {
        const { session } = requireSession(visit);
        if (session.shell && !session.formerAgent)
          throw refusal("A shell has no history. Try /last or /live.");
        await reply(bot, visit, await historyCard(bot, session.id, { trail: [], page: -1 }));
      },
    },
  ],
  buttons: [
    turnTo.onTap(async (tap, position) =>
      redraw(bot, tap, await historyCard(bot, requireSession(tap).session.id, position)),
    ),
  ],
});
