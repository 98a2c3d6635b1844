import { stripVTControlCharacters } from "node:util";
import { modeName, type Command, type HostInfo, type Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot, FeatureFactory } from "../bot.js";
import { present, type Card } from "../cards.js";
import type { InSession, Visit } from "../inbox/incoming.js";
import type { NewPrompt } from "../prompts/queue.js";
import { hasEnded } from "../session-kind.js";
import { lines, oneLine } from "../text/index.js";
import type { BoundTopic } from "../topics/topics.js";
import { describeSession } from "../wording.js";
import { commandButton, findCommand } from "./actions.js";

const COMMAND = /^\/([\w:.-]+)(?:\s+([\s\S]*))?$/;
const REMOTE_CONTROL = ["rc", "remote-control"];
/** Agents print these on their screen alone. */
const STATUS = ["status", "stats"];
const UNKNOWN = /\b(unknown|unrecognized) (slash )?(command|skill)\b/i;
/** Long enough for a menu to become a request, or for an error to be drawn. */
const SETTLE_MS = 1000;
const RECENT_MESSAGES = 5;
const LINK_WAIT_MS = 10_000;

/** Telegram's commands have only `_`, and phones capitalise. */
const spelling = (name: string): string => name.toLowerCase().replace(/[-:.]/g, "_");

function lookUp(commands: readonly Command[], name: string): Command | undefined {
  return (
    commands.find((each) => each.name === name) ??
    commands.find((each) => spelling(each.name) === spelling(name))
  );
}

/** Queues a slash command as the agent spells it. One that is not known goes as it is. */
export async function forward(
  bot: Bot,
  visit: InSession<Visit>,
  prompt: Pick<NewPrompt, "text" | "key">,
): Promise<void> {
  const [, name = "", given = ""] = COMMAND.exec(prompt.text) ?? [];
  const known = lookUp(await bot.sessions.commands(visit.session.id).catch(() => []), name);
  const args = given || (known && REMOTE_CONTROL.includes(known.name) ? visit.session.title : "");
  bot.prompts.submit({ ...visit, ...prompt, text: known ? `/${known.name} ${args}`.trimEnd() : prompt.text });
}

export function statusText(session: Session, host: HostInfo): Card["text"] {
  const { model, mode, context } = session;
  const limit = context?.limitTokens ? ` of ${context.limitTokens.toLocaleString("en")}` : "";
  return lines(
    describeSession(session, host),
    model && `Model: ${model}`,
    mode && `Mode: ${modeName(mode)}`,
    context && `Context: ${context.usedTokens.toLocaleString("en")}${limit} tokens`,
  );
}

/** Commands that are not the bot's go to the agent. What they do only on its screen is told in the topic. */
export const forwarding: FeatureFactory = (bot) => {
  /** `overdue`: the topic was told that no link came. One that comes late is still posted. */
  const linkAskedAt = bot.memory.slot("forwarding.link", z.union([z.number(), z.literal("overdue")]));

  /** When each session's latest request closed. After a command, that was its menu, which had a card. */
  const closedAt = new Map<string, number>();

  const screenButtons = (): Card["buttons"] => [
    Object.entries({ screenshot: "📸 Screenshot", toolbar: "⌨ Keys" }).flatMap(([name, label]) =>
      findCommand(bot, name) ? commandButton(label, name) : [],
    ),
  ];

  const remoteControl = bot.tasks.worker("waiting for a Remote Control link", async (place) => {
    const askedAt = linkAskedAt.get(place);
    const session = askedAt === null ? null : await bot.topics.sessionIn(place);
    if (askedAt === null || !session) return;
    const url = session.remoteControlUrl;
    if (!url && askedAt === "overdue") return;
    const leftMs = askedAt === "overdue" ? 0 : askedAt + LINK_WAIT_MS - Date.now();
    // A dialog may ask first, and the link comes only after its answer.
    if (!url && session.openRequests.length > 0) return linkAskedAt.set(place, Date.now());
    if (!url && leftMs > 0) return remoteControl.pokeIn(place, leftMs);
    const card = url
      ? { text: `📡 Remote Control is on.\n${url}` }
      : { text: "📡 No Remote Control link appeared. The screen may say why.", buttons: screenButtons() };
    await present(bot, place, null, card);
    if (url) linkAskedAt.delete(place);
    else linkAskedAt.set(place, "overdue");
  });

  async function complaintAbout(sessionId: string, name: string): Promise<string | undefined> {
    const { messages } = await bot.sessions.history(sessionId, { limit: RECENT_MESSAGES });
    const notices = messages.flatMap(({ parts }) => parts.filter((part) => part.type === "notice"));
    // What the transcript says reaches the topic anyway.
    if (notices.some(({ text }) => text.includes(`/${name}`))) return;
    const { ansi } = await bot.sessions.terminal(sessionId);
    const screen = stripVTControlCharacters(ansi).split("\n");
    return screen.findLast((line) => UNKNOWN.test(line) && line.includes(name));
  }

  async function afterword(
    topic: BoundTopic,
    name: string,
    known: Command | undefined,
  ): Promise<Card | null> {
    const session = await bot.sessions.get(topic.sessionId);
    if (!session || hasEnded(session) || session.openRequests.length > 0) return null;
    const buttons = screenButtons();
    if (known && STATUS.includes(name))
      return { text: statusText(session, await bot.sessions.host()), buttons };
    if (known) return { text: `/${name} opens a menu in the terminal. Steer it with /toolbar.`, buttons };
    const complaint = await complaintAbout(session.id, name);
    if (!complaint) return null;
    return {
      text: `⚠️ ${oneLine(complaint.replace(/^\P{L}+/u, ""), 200)}`,
      buttons: [[commandButton("☰ Commands", "commands")]],
    };
  }

  return {
    onAgentCommand: (incoming) => forward(bot, incoming, { text: incoming.text }),
    onEvent: ({ type, sessionId }) => type === "request.closed" && closedAt.set(sessionId, performance.now()),
    onTopicChanged: (topic) => remoteControl.poke(topic),
    onUnbound: (place) => linkAskedAt.delete(place),
    async onPromptTyped(topic, { kind, literal, text }) {
      const [, name, args] = (kind === "message" && !literal && COMMAND.exec(text)) || [];
      if (name === undefined) return;
      const typedAt = performance.now();
      const known = lookUp(await bot.sessions.commands(topic.sessionId), name);
      if (known && REMOTE_CONTROL.includes(name)) {
        linkAskedAt.set(topic, Date.now());
        return remoteControl.poke(topic);
      }
      if (known && (args || !(known.picker || STATUS.includes(name)))) return;
      bot.tasks.after(SETTLE_MS, "following a command", async () => {
        const card = await afterword(topic, name, known);
        if (card && (closedAt.get(topic.sessionId) ?? 0) < typedAt) await present(bot, topic, null, card);
      });
    },
  };
};
