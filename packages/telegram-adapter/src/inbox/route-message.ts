import { commandOf } from "@ccgram/protocol";
import { isDiskFailure } from "@ccgram/session-core/store";
import type { Message } from "@grammyjs/types";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { MessageHooks } from "../feature.js";
import { GENERAL } from "../place.js";
import { hasEnded } from "../session-kind.js";
import { withoutBang } from "../shell/commands.js";
import { explain } from "./explain.js";
import { inSession, type Incoming } from "./incoming.js";
import { joinedText, textOf } from "./message-text.js";
import { piecesOf } from "./pieces.js";
import { hasMedia, placeOfMessage } from "./updates.js";
import { visitOf } from "./visit.js";

/** A path such as `/etc/hosts` does not match, and stays a prompt. */
const COMMAND = /^\/([\w:.-]+)(?:@(\w+))?(?:\s+([\s\S]*))?$/;
const EXCLAMATION = /^!([!?]|\s*$)/;

/** In a topic, a message that replies to nothing still points at the topic's first message. */
function repliedTo(message: Message): Message | null {
  const target = message.reply_to_message;
  return target && !target.forum_topic_created && target.message_id !== placeOfMessage(message).threadId
    ? target
    : null;
}

/** Somebody else wrote it: it is forwarded, or an inline bot composed it. */
const isForeign = (message: Message): boolean => Boolean(message.forward_origin ?? message.via_bot);

export async function incomingOf(
  bot: Bot,
  message: Message,
  following: Message[],
  late: boolean,
): Promise<Incoming> {
  const cause = message.edit_date ?? "";
  const visit = await visitOf(bot, placeOfMessage(message), message.from?.id ?? 0, message.message_id, cause);
  const messages = [message, ...following];
  const target = repliedTo(message);
  const verbatim = Boolean(visit.session?.shell && !visit.session.formerAgent);
  const text = joinedText(messages, { verbatim });
  return {
    ...visit,
    message,
    messages,
    pieces: piecesOf(messages, { verbatim }),
    text,
    literal: messages.some(isForeign) || EXCLAMATION.test(text),
    quoted: message.quote?.text ?? ((target && textOf(target)) || null),
    writtenAt: message.date * 1000,
    late,
  };
}

async function offer<Hook extends keyof MessageHooks>(
  bot: Bot,
  hook: Hook,
  incoming: Parameters<MessageHooks[Hook]>[0],
): Promise<boolean> {
  for (const feature of bot.features) {
    const handler = feature[hook] as ((input: typeof incoming) => unknown) | undefined;
    if (handler && (await handler(incoming)) !== false) return true;
  }
  return false;
}

async function handleReply(bot: Bot, incoming: Incoming): Promise<boolean> {
  const target = repliedTo(incoming.message);
  const token = target && bot.tokens.expectedReply(incoming.place, target.message_id);
  if (!token || token.sessionId !== (incoming.topic?.sessionId ?? null)) return false;
  const handler = bot.features
    .flatMap((feature) => feature.replies ?? [])
    .find(({ kind }) => kind === token.kind);
  await handler?.handle(incoming, token.payload);
  return handler !== undefined;
}

/** The text as an agent should read it: under what it replies to. */
export function promptText({
  text,
  quoted,
  literal,
}: Pick<Incoming, "text" | "quoted"> & { literal?: boolean }): string {
  return quoted && !commandOf({ text, literal }) ? `${quoted.replace(/^/gm, "> ")}\n\n${text}` : text;
}

async function routeText(bot: Bot, incoming: Incoming, isCommand: boolean): Promise<void> {
  const hint = (text: string): void => bot.tasks.run("a hint", () => bot.chat.send(incoming.place, text));
  const queue = (): void => bot.prompts.submit({ ...incoming, text: promptText(incoming) });

  if ((await handleReply(bot, incoming)) || (await offer(bot, "onText", incoming))) return;
  if (incoming.place.threadId === GENERAL) {
    if (!(await offer(bot, "onGeneralText", incoming)))
      hint("Each session has a topic of its own. Write in one.");
  } else if (!inSession(incoming)) {
    if (await offer(bot, "onUnboundText", incoming)) return;
    queue();
    hint("This topic has no session. Your message is kept until it has one.");
  } else if (hasEnded(incoming.session)) {
    if (await offer(bot, "onEndedText", incoming)) return;
    queue();
    hint("The agent is not running. Your message is kept until it is back.");
  } else if (incoming.session.shell) {
    if (await offer(bot, "onShellText", incoming)) return;
    // A shell hands a message back, with a button that runs it.
    const kind = incoming.messages.some(isForeign) ? "message" : "shell";
    bot.prompts.submit({ ...incoming, kind, text: withoutBang(incoming.text) });
  } else if (!isCommand || !(await offer(bot, "onAgentCommand", incoming))) {
    queue();
  }
}

async function route(bot: Bot, incoming: Incoming): Promise<void> {
  if (hasMedia(incoming.message)) {
    if (await offer(bot, "onMedia", incoming)) return;
    await bot.chat.send(incoming.place, "An agent cannot take this kind of message.", {
      replyTo: incoming.messageId,
    });
    return;
  }
  const [, name, addressee, args = ""] = COMMAND.exec(incoming.text) ?? [];
  if (name === undefined || incoming.literal) return routeText(bot, incoming, false);
  if (addressee && addressee.toLowerCase() !== (await bot.me()).username.toLowerCase()) {
    // Only what names another bot is meant for somebody else.
    if (!/bot$/i.test(addressee)) await routeText(bot, { ...incoming, literal: true }, false);
    return;
  }
  const command = bot.features
    .flatMap((feature) => feature.commands ?? [])
    .find((each) => [each.name, ...(each.aliases ?? [])].includes(name.toLowerCase()));
  if (command) return command.run(incoming, args.trim());
  const text = addressee ? incoming.text.replace(`@${addressee}`, "") : incoming.text;
  return routeText(bot, { ...incoming, text }, true);
}

export async function routeMessage(bot: Bot, incoming: Incoming): Promise<void> {
  if (!incoming.text && !hasMedia(incoming.message)) return;
  bot.notify("onVisit", incoming, incoming.message);
  try {
    await route(bot, incoming);
  } catch (error) {
    if (failedWith(error, "stopped") || isDiskFailure(error)) throw error;
    const reason = explain(error, bot.logger);
    bot.tasks.run("reporting a failure", () =>
      bot.chat.send(incoming.place, `⚠️ ${reason}`, { replyTo: incoming.messageId }),
    );
  }
}
