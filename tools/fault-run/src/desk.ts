import { now, type StandIn } from "@ccgram/agent-lab";
import type { ChatMessage, Topic } from "@ccgram/telegram-emulator";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Dice } from "./dice.js";

const FILLER = "and so on ".repeat(150);
const MOST_PROMPTS_AHEAD = 2;
const MOST_PARAGRAPHS_AHEAD = 10;
/** A tap can be lost, and a question whose send was unanswered stays for good. */
const TAP_AGAIN_MS = 2000;

/** One agent and its topic, with a person at each end. All that they write is marked, and remembered. */
export class Desk {
  readonly agent: StandIn;
  readonly topic: Topic;
  /** The marks of the agent's paragraphs, in order. */
  readonly said: string[] = [];
  readonly sent: ChatMessage[] = [];
  /** Its tmux server was ended. */
  isGone = false;
  readonly name: string;
  private readonly dice: Dice;
  private readonly taps = new Map<ChatMessage, { count: number; atMs: number }>();
  private conversationStart = 0;
  private agentTurn: Promise<unknown> = Promise.resolve();

  constructor(name: string, agent: StandIn, topic: Topic, dice: Dice) {
    this.name = name;
    this.agent = agent;
    this.topic = topic;
    this.dice = dice;
  }

  /** Whether the daemon has found the current conversation. Without hooks it cannot, once that has ended. */
  get isFollowed(): boolean {
    const first = this.said[this.conversationStart];
    return first !== undefined && this.topic.text().includes(first);
  }

  /** Whether the agent has the message, or its sender was warned that it may not. */
  isSettled(message: ChatMessage): boolean {
    return (
      message.reaction === "👍" ||
      this.topic.messages().some(({ text, replyTo }) => replyTo === message && text.startsWith("⚠️")) ||
      this.agent.prompts().includes(message.text)
    );
  }

  /** A reply or a prompt, after a pause. Neither side runs far ahead, so a slow machine is not swamped. */
  async act(): Promise<void> {
    await this.dice.pause(1000);
    const kind = this.dice.below(20);
    if (this.isGone) return;
    if (kind < 8) {
      const earlier = this.sent.at(-MOST_PROMPTS_AHEAD);
      if (!earlier || this.isSettled(earlier)) this.prompt(kind === 0 ? 6 : 1);
      return;
    }
    if (!this.topic.text().includes(this.said.at(-MOST_PARAGRAPHS_AHEAD) ?? "")) return;
    if (kind < 17) await this.reply(1, 1);
    else if (kind < 19) await this.reply(4, 1);
    else await this.reply(1, 7);
  }

  get nextPromptMark(): string {
    return `${this.name}p${this.sent.length}.`;
  }

  /** More than three lines take several pastes. */
  prompt(lines: number): ChatMessage {
    const message = this.topic.say(`${this.nextPromptMark}${"\nand more".repeat(lines - 1)} [[quiet]]`);
    this.sent.push(message);
    return message;
  }

  /** Keeps the agent in one turn, so that the prompts that it takes meanwhile stay in its own queue. */
  whileBusy(work: () => Promise<void>): Promise<unknown> {
    return this.asAgent(async () => {
      await this.agent.works();
      await work();
      await this.agent.play([{ type: "finish" }]);
    });
  }

  /** Three paragraphs are more than one Telegram message holds. */
  reply(messages: number, paragraphs: number): Promise<unknown> {
    const paragraph = (): string => {
      const mark = `${this.name}r${this.said.length}.`;
      this.said.push(mark);
      return paragraphs > 1 ? `${mark} ${FILLER}` : mark;
    };
    return this.asAgent(() =>
      this.agent.play([
        ...Array.from({ length: messages }, () => ({
          type: "say" as const,
          text: Array.from({ length: paragraphs }, paragraph).join("\n\n"),
        })),
        { type: "finish" },
      ]),
    );
  }

  async clear(): Promise<void> {
    await this.asAgent(() => {
      this.conversationStart = this.said.length;
      return this.agent.play([{ type: "clear" }]);
    });
    await this.reply(2, 1);
  }

  /** Puts a copy in the transcript's place. A preface moves every record in it. */
  replaceTranscript(preface: string): Promise<unknown> {
    return this.asAgent(() => {
      const { transcript } = this.agent.conversation();
      writeFileSync(`${transcript}.new`, preface + readFileSync(transcript, "utf8"));
      renameSync(`${transcript}.new`, transcript);
    });
  }

  /** Says yes wherever ccgram asks whether a message is still wanted. It never sends one again. */
  confirm(): void {
    for (const message of this.isGone ? [] : this.topic.messages()) {
      if (!message.text.startsWith("❓") || message.keyboard.length === 0) continue;
      const { count, atMs } = this.taps.get(message) ?? { count: 0, atMs: -Infinity };
      if (now() - atMs < TAP_AGAIN_MS * 2 ** count) continue;
      this.taps.set(message, { count: count + 1, atMs: now() });
      this.topic.press(message, "Send");
    }
  }

  leave(): Promise<unknown> {
    return this.asAgent(() => (this.isGone = true));
  }

  private asAgent(work: () => unknown): Promise<unknown> {
    return (this.agentTurn = this.agentTurn.then(() => this.isGone || work()));
  }
}
