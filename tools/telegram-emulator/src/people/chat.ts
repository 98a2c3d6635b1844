import { waitFor } from "@ccgram/agent-lab";
import type { User } from "@grammyjs/types";
import type { BotRights, ChatState, TopicState } from "../state/model.js";
import type { Service } from "../state/service.js";
import { wireChat, wireMember } from "../state/wire.js";
import { Thread, matches, type Pattern } from "./thread.js";
import { Topic } from "./topic.js";

export const nextGroupId = (service: Service, type: ChatState["type"]): number =>
  -(type === "supergroup" ? 1_001_234_567_000 : 4_000_000) - service.chats.size;

/** A group or a private chat, as a person sees and manages it. */
export class Chat {
  private readonly service: Service;
  private readonly state: ChatState;
  private readonly user: User;
  /** The messages outside every topic. */
  readonly general: Thread;

  constructor(service: Service, state: ChatState, user: User) {
    this.service = service;
    this.state = state;
    this.user = user;
    this.general = new Thread(service, state, user);
  }

  get id(): number {
    return this.state.id;
  }

  createTopic(name: string): Topic {
    if (!this.state.hasTopics) throw new Error("This chat has no topics.");
    return this.view(this.service.createTopic(this.state, this.user, name));
  }

  /** The topics that exist, oldest first. */
  topics(): Topic[] {
    return [...this.state.topics.values()].filter(({ deleted }) => !deleted).map((topic) => this.view(topic));
  }

  /** Waits for a topic whose name matches, and returns the newest. */
  waitForTopic(name: Pattern): Promise<Topic> {
    const find = (): Topic | undefined => this.topics().findLast((topic) => matches(topic.name, name));
    return waitFor(`a topic named ${String(name)}`, find, { explain: () => this.describe() });
  }

  /** Promotes, demotes, removes or adds the bot, which hears of it. In a private chat, `kicked` blocks it. */
  setBot(change: Partial<BotRights>): void {
    const { service, state } = this;
    const before = state.bot;
    state.bot = { ...before, ...change };
    service.updates.push("my_chat_member", {
      chat: wireChat(state),
      from: this.user,
      date: Math.floor(Date.now() / 1000),
      old_chat_member: wireMember(service.bot, before),
      new_chat_member: wireMember(service.bot, state.bot),
    });
  }

  /** Turns a basic group into a forum, which changes its id, and returns the forum. */
  migrate(): Chat {
    const { service, state, user } = this;
    const forum = service.addChat({
      ...state,
      id: nextGroupId(service, "supergroup"),
      type: "supergroup",
      hasTopics: true,
    });
    state.migratedTo = forum.id;
    service.postEvent(state, user, undefined, "migrate_to_chat_id", forum.id);
    service.postEvent(forum, user, undefined, "migrate_from_chat_id", state.id);
    return new Chat(service, forum, user);
  }

  describe(): string {
    const topics = this.topics().map((topic) => `--- topic ${topic.id} "${topic.name}"\n${topic.describe()}`);
    return [`--- chat ${this.id} "${this.state.title}"`, this.general.describe(), ...topics]
      .filter(Boolean)
      .join("\n");
  }

  private view(topic: TopicState): Topic {
    return new Topic(this.service, this.state, this.user, topic);
  }
}
