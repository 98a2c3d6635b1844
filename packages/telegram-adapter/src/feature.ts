import type { Message, Update } from "@grammyjs/types";
import type { Session } from "@ccgram/protocol";
import type { CoreEvent } from "@ccgram/session-core";
import type { TurnOutcome } from "@ccgram/session-core/ports";
import type { BotApiError } from "./bot-api/errors.js";
import type { ButtonHandler, Keyboard, ReplyHandler } from "./buttons/kinds.js";
import type { Incoming, InSession, Visit } from "./inbox/incoming.js";
import type { Place } from "./place.js";
import type { Prompt } from "./prompts/queue.js";
import type { BoundTopic } from "./topics/topics.js";

export interface BotCommand {
  /** Without the slash. */
  name: string;
  aliases?: readonly string[];
  description: string;
  /** Listed in Telegram's `/` menu. */
  menu?: boolean;
  /** Takes a `Visit`, so that a button can run it too. */
  run(visit: Visit, args: string): Promise<void>;
}

export interface TurnSummary {
  outcome: TurnOutcome;
  /** A tool changed a file. */
  edited: boolean;
  /** A command, a subagent or an unknown tool ran, so only git can tell whether files changed. */
  ranCommands?: boolean;
}

/** False leaves the message to the next feature, and in the end to the default. */
type Offer<Input> = (incoming: Input) => Promise<boolean | void> | boolean | void;

/** Hooks that see what a user sent, in the order of asking. A topic's messages and taps are handled one at a time. */
export interface MessageHooks {
  /** Photos, documents, voice and all else that is not text. Default: a hint. */
  onMedia: Offer<Incoming>;
  /** A first look at text that is no command of ours, for a step that waits for typing. */
  onText: Offer<Incoming>;
  onGeneralText: Offer<Incoming>;
  /** Default for these two: it is kept in the prompt queue. */
  onUnboundText: Offer<Incoming>;
  onEndedText: Offer<InSession<Incoming>>;
  /** Default: it is queued as a shell command. */
  onShellText: Offer<InSession<Incoming>>;
  /** `/name` for a running agent, with `@bot` removed. Default: it is queued as it is. */
  onAgentCommand: Offer<InSession<Incoming>>;
}

/** Hooks that are told. Nothing waits for them, and a failure is only logged. */
export interface Notifications {
  /** Once, before any update is handled. */
  start(): unknown;
  /** At shutdown, after `Tasks.signal` was aborted. */
  stop(): unknown;
  onEvent(event: CoreEvent): unknown;
  /** At start-up, on binding, and whenever the session or its requests change. */
  onTopicChanged(topic: BoundTopic): unknown;
  onBound(topic: BoundTopic): unknown;
  onUnbound(place: Place, sessionId: string): unknown;
  onPromptSubmitted(prompt: Prompt): unknown;
  onPromptsChanged(place: Place): unknown;
  /** The queue could not move on. `reason` is null while the topic has no running agent. */
  onPromptsHeld(place: Place, reason: string | null): unknown;
  onPromptTyped(topic: BoundTopic, prompt: Prompt): unknown;
  /** The agent has it. This can come after its sender was warned that it may not. */
  onPromptAccepted(prompt: Prompt): unknown;
  /** Telegram has acknowledged the whole of an agent's text. */
  onReplyDelivered(topic: BoundTopic, reply: { text: string; final: boolean }): unknown;
  onShellDelivered(
    topic: BoundTopic,
    run: { command: string; output: string; exitCode: number; actionId: string | null },
  ): unknown;
  onTurnEnd(topic: BoundTopic, turn: TurnSummary): unknown;
  /** The turn that ended last is found to have changed files, though no editing tool ran. */
  onEditsFound(topic: BoundTopic, turn: TurnSummary): unknown;
  /** The watermark has moved. */
  onDelivered(topic: BoundTopic): unknown;
  /** Telegram may take what it refused before: the bot's rights have changed, or the group has moved or been taken over. */
  onChatRestored(chatId: number): unknown;
  /** An allowed user sent or tapped something. */
  onVisit(visit: Visit, message: Message | null): unknown;
  /** Telegram refused a paced call for good. */
  onRefusal(place: Place, error: BotApiError): unknown;
}

/** One thing that the bot does. Add its factory to `features.ts`. */
export interface Feature extends Partial<MessageHooks>, Partial<Notifications> {
  commands?: readonly BotCommand[];
  buttons?: readonly ButtonHandler[];
  replies?: readonly ReplyHandler[];
  /** Rows for the status bubble. `lastTurn` is null while the agent works. */
  bubbleButtons?(topic: BoundTopic, session: Session, lastTurn: TurnSummary | null): Keyboard;
  /** All output before the end was delivered. It is awaited, and called again after a crash or if it throws. */
  onEnded?(topic: BoundTopic, what: "agent" | "terminal"): Promise<void>;
  onEdit?(incoming: Incoming): Promise<void>;
  /** A service message or a change of the bot's membership, whoever caused it. */
  onChatChange?(update: Update, place: Place): Promise<void>;
}
