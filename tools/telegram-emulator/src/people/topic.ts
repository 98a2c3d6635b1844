import type { User } from "@grammyjs/types";
import type { ChatState, TopicState } from "../state/model.js";
import type { Service } from "../state/service.js";
import { Thread } from "./thread.js";

export class Topic extends Thread {
  private readonly topic: TopicState;

  constructor(service: Service, chat: ChatState, user: User, topic: TopicState) {
    super(service, chat, user, topic.id);
    this.topic = topic;
  }

  get id(): number {
    return this.topic.id;
  }

  get name(): string {
    return this.topic.name;
  }

  get closed(): boolean {
    return this.topic.closed;
  }

  get deleted(): boolean {
    return this.topic.deleted;
  }

  rename(name: string): void {
    this.topic.name = name;
    this.service.postEvent(this.chat, this.user, this.id, "forum_topic_edited", { name });
  }

  close(): void {
    this.service.setTopicClosed(this.chat, this.user, this.topic, true);
  }

  reopen(): void {
    this.service.setTopicClosed(this.chat, this.user, this.topic, false);
  }

  /** The bot is not told. */
  delete(): void {
    this.service.deleteTopic(this.chat, this.topic);
  }
}
