import * as z from "zod";
import type { ChatState } from "../state/model.js";
import { refuse } from "../state/refusal.js";
import type { NewMessage, Service } from "../state/service.js";
import { findMessage } from "../state/wire.js";
import { Flag, IN_CHAT, Int, chatOf, json, may } from "./method.js";

export const DESTINATION = {
  ...IN_CHAT,
  message_thread_id: Int.optional(),
  disable_notification: Flag,
  protect_content: Flag,
  reply_parameters: json(
    z.object({ message_id: z.int(), allow_sending_without_reply: z.boolean().optional() }),
  ).optional(),
};

/** Checks that the bot may post where a call asks. */
export function destinationOf(
  service: Service,
  call: z.output<z.ZodObject<typeof DESTINATION>>,
): { chat: ChatState; envelope: NewMessage } {
  const chat = chatOf(service, call.chat_id);
  if (chat.bot.status === "restricted") refuse("not enough rights to send text messages to the chat");

  const threadId = call.message_thread_id || undefined;
  if (threadId) {
    const topic = chat.topics.get(threadId);
    if (!topic || topic.deleted) refuse("message thread not found");
    if (topic.closed && topic.creator.id !== service.bot.id && !may(chat, "can_manage_topics"))
      refuse("TOPIC_CLOSED");
  }

  const reply = call.reply_parameters;
  const replyTo = reply && findMessage(chat, reply.message_id);
  if (reply && !replyTo && !reply.allow_sending_without_reply) refuse("message to be replied not found");
  return { chat, envelope: { from: service.bot, threadId, replyTo, sound: !call.disable_notification } };
}
