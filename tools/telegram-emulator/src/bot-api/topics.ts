import * as z from "zod";
import type { ChatState, TopicState } from "../state/model.js";
import { refuse } from "../state/refusal.js";
import { ICON_COLORS, type Service } from "../state/service.js";
import { requirePinning } from "./messages.js";
import { IN_CHAT, Int, chatOf, json, may, method, type Method } from "./method.js";
import { characters } from "./text.js";

const ON_TOPIC = { ...IN_CHAT, message_thread_id: Int };
const ICONS = ["💬", "💻", "🤖", "⚡️", "✅", "❗️"].map((emoji, index) => ({
  emoji,
  custom_emoji_id: `500${index}`,
}));
const Icon = z.enum(["", ...ICONS.map((icon) => icon.custom_emoji_id)]).optional();

function forumOf(service: Service, id: number | string): ChatState {
  const chat = chatOf(service, id);
  return chat.hasTopics ? chat : refuse("the chat is not a forum");
}

function topicOf(chat: ChatState, id: number): TopicState {
  const topic = chat.topics.get(id);
  return topic && !topic.deleted ? topic : refuse("TOPIC_ID_INVALID");
}

function requireManaging(service: Service, chat: ChatState, topic: TopicState, action: string): void {
  if (topic.creator.id !== service.bot.id && !may(chat, "can_manage_topics"))
    refuse(`not enough rights to ${action}`);
}

function nameOf(given: string): string {
  if (/\p{Surrogate}/u.test(given)) refuse("strings must be encoded in UTF-8");
  const name = given.replace(/\s+/g, " ").trim();
  if (name === "") refuse("TOPIC_TITLE_EMPTY");
  return characters(name) > 128 ? refuse("topic name is too long") : name;
}

const setClosed = (closed: boolean): Method =>
  method(ON_TOPIC, (call, { service }) => {
    const chat = forumOf(service, call.chat_id);
    if (chat.type === "private") refuse("the chat is not a supergroup forum");
    const topic = topicOf(chat, call.message_thread_id);
    requireManaging(service, chat, topic, "close or open the topic");
    if (topic.closed === closed) refuse("TOPIC_NOT_MODIFIED");
    service.flood.send(chat);
    service.setTopicClosed(chat, service.bot, topic, closed);
  });

export const TOPIC_METHODS: Record<string, Method> = {
  createForumTopic: method(
    {
      ...IN_CHAT,
      name: z.string(),
      icon_color: json(z.literal(ICON_COLORS)).optional(),
      icon_custom_emoji_id: Icon,
    },
    (call, { service }) => {
      const chat = forumOf(service, call.chat_id);
      if (!may(chat, "can_manage_topics")) refuse("not enough rights to create a topic");
      const name = nameOf(call.name);
      service.flood.send(chat);
      const topic = service.createTopic(chat, service.bot, name, call.icon_color, call.icon_custom_emoji_id);
      return { message_thread_id: topic.id, name, icon_color: topic.iconColor };
    },
  ),

  editForumTopic: method(
    { ...ON_TOPIC, name: z.string().optional(), icon_custom_emoji_id: Icon },
    (call, { service }) => {
      const chat = forumOf(service, call.chat_id);
      // The Bot API server answers this by itself, even for a deleted topic.
      if (!call.name && call.icon_custom_emoji_id === undefined) return;
      const topic = topicOf(chat, call.message_thread_id);
      requireManaging(service, chat, topic, "edit the topic");
      const name = call.name ? nameOf(call.name) : topic.name;
      const iconEmojiId = (call.icon_custom_emoji_id ?? topic.iconEmojiId) || undefined;
      const changed = {
        ...(name !== topic.name && { name }),
        ...(iconEmojiId !== topic.iconEmojiId && { icon_custom_emoji_id: iconEmojiId ?? "" }),
      };
      if (Object.keys(changed).length === 0) refuse("TOPIC_NOT_MODIFIED");
      service.flood.send(chat);
      Object.assign(topic, { name, iconEmojiId });
      service.postEvent(chat, service.bot, topic.id, "forum_topic_edited", changed);
    },
  ),

  closeForumTopic: setClosed(true),
  reopenForumTopic: setClosed(false),

  deleteForumTopic: method(ON_TOPIC, (call, { service }) => {
    const chat = forumOf(service, call.chat_id);
    const topic = topicOf(chat, call.message_thread_id);
    if (!may(chat, "can_delete_messages")) refuse("not enough rights to delete the topic");
    service.deleteTopic(chat, topic);
  }),

  unpinAllForumTopicMessages: method(ON_TOPIC, (call, { service }) => {
    const chat = requirePinning(forumOf(service, call.chat_id));
    const { id } = topicOf(chat, call.message_thread_id);
    for (const message of chat.messages) if (message.threadId === id) message.pinned = false;
  }),

  getForumTopicIconStickers: method({}, () => ICONS),
};
