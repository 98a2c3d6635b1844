import type { ChatMessage } from "@ccgram/telegram-emulator";
import { existsSync } from "node:fs";
import type { Desk } from "./desk.js";
import type { World } from "@ccgram/world";

export interface Span {
  fromMs: number;
  toMs: number;
}

/** A message with replies in it that Telegram posted. */
export interface Post {
  atMs: number;
  marks: string[];
  wasAnswered: boolean;
}

interface Input {
  text: string;
  /** What its sender can see of its fate, other than the agent's having it. */
  told: "returned" | "kept" | null;
  /** It has the reaction that says that the agent took it. */
  isAcknowledged: boolean;
}

export interface DeskEvidence {
  name: string;
  said: string[];
  posts: Post[];
  inputs: Input[];
  /** What the agent was given, by its own account. */
  submitted: string[];
  /** How often a draft was put in the stash. Only a crash leaves one here, and Claude would bring it back. */
  stashed: number;
  /** What should still be there, and is not. */
  missing: string[];
}

/** What was seen from outside the daemon. The checks read nothing else. */
export interface Evidence {
  desks: DeskEvidence[];
  cuts: Span[];
  exits: string[];
}

const marksIn = (text: string): string[] => text.match(/\bd\d+r\d+\./g) ?? [];

function postsTo(world: World, { topic }: Desk): Post[] {
  return world.telegram.calls("sendMessage").flatMap(({ atMs, parameters, fault, status, description }) => {
    const wasPosted = (!fault || fault === "unanswered") && !description;
    if (!wasPosted || parameters.message_thread_id !== topic.threadId) return [];
    const marks = marksIn(String(parameters.text));
    return marks.length > 0 ? { atMs, marks, wasAnswered: status === 200 } : [];
  });
}

function inputsOf({ topic, sent, isGone }: Desk): Input[] {
  const notices = topic.messages();
  const repliedTo = (sign: string): Set<ChatMessage | undefined> =>
    new Set(notices.filter(({ text }) => text.startsWith(sign)).map(({ replyTo }) => replyTo));
  const returned = repliedTo("⚠️");
  const areKept = isGone && notices.some(({ text }) => /terminal is gone[^]*\bkept\b/.test(text));
  return sent.map((message) => ({
    text: message.text,
    told: returned.has(message) ? "returned" : areKept ? "kept" : null,
    isAcknowledged: message.reaction === "👍",
  }));
}

function missingAt({ topic, agent, sent, isGone }: Desk, posts: Post[]): string[] {
  const shown = new Set(marksIn(topic.text()));
  return [
    ...(topic.deleted || topic.closed ? ["the topic"] : []),
    ...(isGone || existsSync(`/proc/${agent.pid}`) ? [] : ["the agent"]),
    ...agent.log("conversation").flatMap(({ transcript }) => (existsSync(transcript) ? [] : transcript)),
    ...sent.filter(({ deleted }) => deleted).map(({ text }) => text),
    ...posts.flatMap(({ marks }) => marks).filter((mark) => !shown.has(mark)),
  ];
}

export function examine(world: World, desk: Desk): DeskEvidence {
  const posts = postsTo(world, desk);
  return {
    name: desk.name,
    said: [...desk.said],
    posts,
    inputs: inputsOf(desk),
    submitted: desk.agent.prompts(),
    stashed: desk.agent.input().split("\x13").length - 1,
    missing: missingAt(desk, posts),
  };
}

/** What became of each message to an agent. */
export function fatesOfInputs({ desks }: Evidence): ("typed" | Input["told"])[] {
  return desks.flatMap(({ inputs, submitted }) => {
    const typed = new Set(submitted);
    return inputs.map(({ text, told }) => (typed.has(text) ? "typed" : told));
  });
}
