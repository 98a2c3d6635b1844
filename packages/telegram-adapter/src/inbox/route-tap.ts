import type { CallbackQuery } from "@grammyjs/types";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { ButtonHandler } from "../buttons/kinds.js";
import type { Token } from "../buttons/tokens.js";
import { placeOf } from "../place.js";
import { clip } from "../text/index.js";
import { explain } from "./explain.js";
import type { Tap } from "./incoming.js";
import { visitOf } from "./visit.js";

/** The button spins until it is answered, so slow work does not keep it waiting. */
const ANSWER_WITHIN_MS = 1000;
const MAX_TOAST = 200;

export function buttonOf(bot: Bot, query: CallbackQuery): { token: Token; handler: ButtonHandler } | null {
  const token = bot.tokens.find(query.data ?? "");
  // A client can send any data, so a token counts only in the chat that it was made for.
  if (!token || token.chatId !== query.message?.chat.id) return null;
  const handler = bot.features
    .flatMap((feature) => feature.buttons ?? [])
    .find(({ kind }) => kind === token.kind);
  return handler ? { token, handler } : null;
}

export async function routeTap(bot: Bot, query: CallbackQuery): Promise<void> {
  let answered = false;
  const answer: Tap["answer"] = (text, { alert = false } = {}) => {
    if (answered) return;
    answered = true;
    const toast = text ? { text: clip(text, MAX_TOAST).text, show_alert: alert } : {};
    bot.tasks.run("answering a tap", () =>
      bot.api.call("answerCallbackQuery", { callback_query_id: query.id, ...toast }).catch(() => false),
    );
  };

  if (!bot.options.allowedUsers.includes(query.from.id))
    return answer("You are not allowed to use this bot.");
  const button = buttonOf(bot, query);
  if (!button || !query.message) return answer("This button has expired.");
  const { token, handler } = button;
  const visit = await visitOf(bot, placeOf(token), query.from.id, query.message.message_id, query.id);
  if (!handler.anySession && token.sessionId !== (visit.topic?.sessionId ?? null)) {
    return answer("This button is out of date: the topic's session has changed.");
  }
  const claim = `${visit.messageId}:${query.data}`;
  if (handler.once && !bot.tokens.claim(visit.place, claim, query.id))
    return answer("That was already done.");

  bot.notify("onVisit", visit, null);
  const cancel = bot.tasks.after(ANSWER_WITHIN_MS, "answering a tap", answer);
  try {
    await handler.handle({ ...visit, answer }, token.payload);
    answer();
  } catch (error) {
    if (failedWith(error, "stopped")) throw error;
    if (handler.once) bot.tokens.release(visit.place, claim);
    const reason = explain(error, bot.logger);
    if (answered) bot.tasks.run("reporting a failure", () => bot.chat.send(visit.place, `⚠️ ${reason}`));
    else answer(reason, { alert: true });
  } finally {
    cancel();
  }
}
