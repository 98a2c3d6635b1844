import type { Message, Session } from "@ccgram/protocol";
import { predates } from "@ccgram/session-core";
import type { Bot } from "../bot.js";
import { placeKey, type Place } from "../place.js";
import type { Prompt } from "./queue.js";

interface Uptake {
  /** Watches a prompt if it is typed and not yet accepted. After a restart, `typed` is not known. */
  expect(prompt: Prompt, typed?: { into: Session; atMs: number }): void;
  /** The session has changed. */
  look(place: Place): void;
}

interface Watch {
  before: Session | null;
  /** Its record cannot be older than this. */
  sinceMs: number;
  hasWorked: boolean;
  restingSince: number | null;
}

/** An agent that rests for this long has nothing left in its queue. */
const RESTING_MS = 10_000;
/** How far Telegram's clock, which dates a message, may be ahead of this machine's. */
const CLOCK_SLACK_MS = 30_000;
const MAX_PAGES = 10;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+|\p{S}/gu) ?? [];

/** Agents expand mentions, replace the paths of images and join the prompts that they have queued. */
function resembles({ role, parts }: Message, prompt: Prompt): boolean {
  if (role !== "user") return false;
  const recorded = new Set(parts.flatMap((part) => (part.type === "text" ? wordsOf(part.text) : [])));
  const words = wordsOf(prompt.text);
  return words.filter((word) => recorded.has(word)).length * 2 >= words.length;
}

/** Finds the prompts that an agent took from its input box and then lost. It runs only while one is in doubt. */
export function watchUptake(bot: Bot, tell: Record<"taken" | "dropped", (prompt: Prompt) => void>): Uptake {
  const { prompts, sessions } = bot;
  const watches = new Map<string, Map<number, Watch>>();

  /** Null where the transcript cannot tell. */
  async function judge(prompt: Prompt, watch: Watch, session: Session): Promise<"taken" | "dropped" | null> {
    const isOlder = (message: Message): boolean => predates(message, watch.sinceMs);
    const messages: Message[] = [];
    let before: string | undefined;
    for (let pages = 0; ; pages++) {
      if (pages === MAX_PAGES) return null;
      const page = await sessions.history(session.id, { limit: 200, ...(before && { before }) });
      messages.push(...page.messages);
      if (!page.prevCursor || page.messages.some(isOlder)) break;
      before = page.prevCursor;
    }
    const isUnclaimed = ({ actionId }: Message): boolean => actionId === null || !prompts.ofAction(actionId);
    const isOwn = (message: Message): boolean =>
      message.actionId === prompt.actionId ||
      (!isOlder(message) && isUnclaimed(message) && resembles(message, prompt));
    if (messages.some(isOwn)) return "taken";

    const typedInto = watch.before && (watch.before.conversation ?? session.conversation)?.id;
    const isSameConversation = typedInto === session.conversation?.id || messages.some(isOlder);
    // An agent that worked and wrote nothing is writing to a transcript that has not been found.
    const isBlind = session.warning !== null || (watch.hasWorked && messages.every(isOlder));
    return isSameConversation && !isBlind ? "dropped" : null;
  }

  async function check(id: number, watch: Watch, session: Session, place: Place): Promise<void> {
    const { state } = session.status;
    watch.hasWorked ||= state === "working" || state === "blocked";
    watch.restingSince = ["idle", "done", "dead"].includes(state)
      ? (watch.restingSince ?? performance.now())
      : null;
    if (watch.restingSince === null) return;
    const leftMs = watch.restingSince + RESTING_MS - performance.now();
    if (leftMs > 0) return worker.pokeIn(place, Math.ceil(leftMs));

    const prompt = inDoubt(id);
    const verdict = prompt && (await judge(prompt, watch, session).catch(() => null));
    if (!prompt || !inDoubt(id)) return;
    if (verdict) tell[verdict](prompt);
    // It gets no mark, and is not asked about again.
    else prompts.update(id, { state: "accepted" });
  }

  function inDoubt(id: number): Prompt | null {
    const prompt = prompts.get(id);
    return prompt?.state === "typed" ? prompt : null;
  }

  const worker = bot.tasks.worker("checking that a prompt was taken", async (place) => {
    const topic = bot.topics.bound(place);
    const session = topic && (await sessions.get(topic.sessionId));
    const watched = watches.get(placeKey(place)) ?? new Map<number, Watch>();
    for (const [id, watch] of watched) {
      const isElsewhere = watch.before !== null && watch.before.id !== session?.id;
      if (session && !isElsewhere && inDoubt(id)) await check(id, watch, session, place);
      else watched.delete(id);
    }
    if (watched.size === 0) watches.delete(placeKey(place));
  });

  return {
    expect(prompt, typed) {
      if (!inDoubt(prompt.id)) return;
      const watched = watches.get(placeKey(prompt)) ?? new Map<number, Watch>();
      const sinceMs = typed ? Math.min(typed.atMs, prompt.writtenAt) : prompt.writtenAt - CLOCK_SLACK_MS;
      watched.set(prompt.id, { before: typed?.into ?? null, sinceMs, hasWorked: false, restingSince: null });
      watches.set(placeKey(prompt), watched);
      worker.poke(prompt);
    },
    look(place) {
      if (watches.has(placeKey(place))) worker.poke(place);
    },
  };
}
