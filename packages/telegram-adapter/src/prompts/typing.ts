import { commandOf, Action, MAIN_PANE, type ErrorCode, type ErrorInfo, type Session } from "@ccgram/protocol";
import type { ActionReceipt } from "@ccgram/session-core";
import { refusalOf } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { heldUploads } from "../files/held.js";
import { stableId, type Place } from "../place.js";
import { openCards } from "../requests/cards.js";
import { hasEnded } from "../session-kind.js";
import type { BoundTopic } from "../topics/topics.js";
import { explainPin, pins } from "./pin.js";
import type { Prompt } from "./queue.js";
import { watchStaleness } from "./staleness.js";
import { watchUptake } from "./uptake.js";

const SAVED = "👀";
/** The reaction waits this long, so that its call does not slow the keys down. */
const TYPING_FIRST_MS = 30;
const PASSING: ErrorCode[] = [
  "session_busy",
  "request_open",
  "request_closed",
  "binding_conflict",
  "backend_unavailable",
  "rate_limited",
];
const isPassing = (refusal: ErrorInfo | null): boolean => refusal !== null && PASSING.includes(refusal.code);
const LONGEST_RETRY_MS = 10_000;
/** A dialog that outlasts this many tries is left for the user. */
const MAX_DISMISSALS = 2;
/** An agent that refuses a prompt this often, with no hold to show for it, would keep the queue waiting for good. */
const MAX_BUSY_REFUSALS = 6;
const DAY_MS = 24 * 3_600_000;

/** A file joins the queue only once it is saved, and then goes ahead of what was written after it. */
function nextOf(queue: readonly Prompt[]): Prompt | undefined {
  const isEarlierFile = ({ attachments, messageId }: Prompt): boolean =>
    attachments.length > 0 && messageId < (queue[0]?.messageId ?? 0);
  return queue.find(({ state }) => state === "typing") ?? queue.find(isEarlierFile) ?? queue[0];
}

/** Types each topic's queue in order. An action's id changes only after a refusal, so nothing is typed twice. */
export const promptTyping: FeatureFactory = (bot) => {
  const { prompts, sessions } = bot;
  const cards = openCards(bot);
  const unsaved = heldUploads(bot);
  const staleness = watchStaleness(bot);
  const refusals = new Map<number, { count: number; busy: number; retryAt: number; message: string }>();

  const unshown = new Set<number>();

  function showSaved(prompt: Prompt): void {
    if (unshown.delete(prompt.id))
      bot.tasks.run("reacting", () => bot.chat.react(prompt, prompt.messageId, SAVED));
  }

  function react(prompt: Prompt, emoji: string | null): void {
    showSaved(prompt);
    bot.tasks.run("reacting", () => bot.chat.react(prompt, prompt.messageId, emoji));
  }

  function accept(prompt: Prompt): void {
    prompts.update(prompt.id, { state: "accepted", problem: null });
    react(prompt, bot.settings.ackReaction);
    bot.notify("onPromptAccepted", prompt);
  }

  function giveBack(prompt: Prompt, problem: string): void {
    prompts.update(prompt.id, { state: "returned", problem });
    react(prompt, null);
  }

  const uptake = watchUptake(bot, {
    taken: accept,
    dropped(prompt) {
      giveBack(
        prompt,
        "This was typed, but the agent has not taken it up. Check the screen before you send it again.",
      );
      bot.notify("onPromptsChanged", prompt);
    },
  });

  /** Only text that was written with the card in sight dismisses a dialog. Leaving a trust dialog ends the agent. */
  function dialogToDismiss(place: Place, session: Session, queue: readonly Prompt[]): string | undefined {
    const request = session.openRequests.find(
      ({ pane, blocking, kind }) => pane === MAIN_PANE && blocking && kind !== "prompt",
    );
    const card = request && cards.get(place, request.id);
    const isNewer = (prompt: Prompt): boolean =>
      Boolean(card && (prompt.key ? prompt.writtenAt > card.sentAt : prompt.messageId > card.messageId));
    return queue.some(isNewer) ? request?.id : undefined;
  }

  function settle(topic: BoundTopic, prompt: Prompt, receipt: ActionReceipt): void {
    const refusal = refusalOf(receipt);
    const earlier = refusals.get(prompt.id);
    const count = (earlier?.count ?? 0) + 1;
    const busy = prompt.kind === "message" && refusal?.code === "session_busy" ? (earlier?.busy ?? 0) + 1 : 0;
    refusals.delete(prompt.id);
    if (refusal && isPassing(refusal) && busy < MAX_BUSY_REFUSALS) {
      const retryAt = performance.now() + Math.min(LONGEST_RETRY_MS, 50 * 2 ** count);
      refusals.set(prompt.id, { count, busy, retryAt, message: refusal.message });
      return prompts.update(prompt.id, { state: "waiting", attempt: prompt.attempt + 1 });
    }
    if (refusal) return giveBack(prompt, `Not sent. ${refusal.message}`);
    if (prompts.get(prompt.id)?.state === "accepted") return bot.notify("onPromptTyped", topic, prompt);
    if (receipt.type === "result" && receipt.result.outcome === "unknown") {
      return giveBack(
        prompt,
        "This may not have reached the agent. Check the screen before you send it again.",
      );
    }
    // No transcript will vouch for a command.
    if (prompt.kind === "shell" || commandOf(prompt)) accept(prompt);
    else prompts.update(prompt.id, { state: "typed" });
    bot.notify("onPromptTyped", topic, prompt);
  }

  async function type(
    topic: BoundTopic,
    session: Session,
    prompt: Prompt,
    dismissRequestId?: string,
  ): Promise<void> {
    const { text, literal, attachments } = prompt;
    const id = stableId(bot.id, prompt.chatId, prompt.messageId, prompt.key, prompt.attempt);
    const files = attachments.length > 0 ? attachments.map((_, index) => ({ id: String(index) })) : undefined;
    const action = Action.safeParse({
      id,
      bindingVersion: session.bindingVersion,
      ...(prompt.kind === "shell"
        ? { kind: "shell.run", data: { command: text } }
        : { kind: "message.send", data: { text, files, dismissRequestId, ...(literal && { literal }) } }),
    });
    if (!action.success) return giveBack(prompt, `Not sent. The message ${action.error.issues[0]?.message}.`);
    prompts.update(prompt.id, { state: "typing", actionId: id });
    if (commandOf(prompt)?.type === "slash") staleness.expectChange(topic);
    const typed = { into: session, atMs: Date.now() };
    settle(topic, prompt, await sessions.act(session.id, action.data, { attachments }));
    uptake.expect(prompt, typed);
  }

  /** Gives why the queue waits (null: for no reason worth telling), or undefined if it has moved on. */
  async function step(place: Place): Promise<string | null | undefined> {
    const topic = bot.topics.bound(place);
    const session = topic && (await sessions.get(topic.sessionId));
    if (!topic || !session) return null;
    staleness.observe(place, session);
    const queue = prompts.unsettled(place).filter(({ state }) => state === "waiting" || state === "typing");
    const prompt = nextOf(queue);
    if (!prompt) return null;

    if (prompt.state === "typing") {
      const receipt = prompt.actionId === null ? null : await sessions.receipt(prompt.actionId);
      if (receipt?.accepted) accept(prompt);
      else if (receipt && !isPassing(refusalOf(receipt))) settle(topic, prompt, receipt);
      // Nothing of it went in, so it is like any message that has waited for ccgram to come back.
      else prompts.update(prompt.id, { state: "waiting", late: true, attempt: prompt.attempt + 1 });
      uptake.expect(prompt);
      return;
    }
    if (hasEnded(session)) return null;
    const pinned = pins(bot).get(place) ?? session.provider;
    if (pinned !== session.provider) return explainPin(bot, pinned, session);
    if (unsaved.all(place).some(({ value }) => value.messageId < prompt.messageId)) return null;
    if (staleness.needsConfirmation(prompt)) {
      prompts.update(prompt.id, { state: "asking" });
      return;
    }
    if (session.status.state !== "starting" && (prompt.kind === "shell") !== (session.shell !== null)) {
      const reason = session.shell
        ? "This topic is a plain shell now, where it would run as a command."
        : "An agent runs here now.";
      giveBack(prompt, `Not sent. ${reason}`);
      return;
    }

    const refusal = refusals.get(prompt.id);
    const dismiss =
      (refusal?.count ?? 0) < MAX_DISMISSALS ? dialogToDismiss(place, session, queue) : undefined;
    if (prompt.kind === "message" && session.hold && !dismiss) {
      if (session.hold.reason !== "request") refusals.delete(prompt.id);
      return session.hold.message;
    }
    // A shell that lacks the marker gets a card of its own.
    const lacksMarker = session.capabilities.includes("shell.setup");
    if (lacksMarker || session.shell?.running) {
      refusals.delete(prompt.id);
      return lacksMarker ? null : "A command is still running.";
    }
    if (refusal && refusal.retryAt > performance.now()) {
      worker.pokeIn(place, Math.ceil(refusal.retryAt - performance.now()));
      return refusal.message;
    }
    await type(topic, session, prompt, dismiss);
    return;
  }

  const worker = bot.tasks.worker("typing a prompt", async (place) => {
    let reason: string | null | undefined;
    while (reason === undefined && !bot.tasks.signal.aborted) reason = await step(place);
    bot.notify("onPromptsHeld", place, reason ?? null);
  });

  return {
    async start() {
      for (const prompt of prompts.unaccepted().filter(({ writtenAt }) => Date.now() - writtenAt < DAY_MS)) {
        if (prompt.actionId && (await sessions.receipt(prompt.actionId))?.accepted) accept(prompt);
        else uptake.expect(prompt);
      }
    },
    onPromptSubmitted(prompt) {
      worker.poke(prompt);
      unshown.add(prompt.id);
      bot.tasks.after(TYPING_FIRST_MS, "reacting", () => showSaved(prompt));
    },
    onPromptsChanged: (place) => worker.poke(place),
    async onTopicChanged(topic) {
      worker.poke(topic);
      uptake.look(topic);
      // The worker may be typing, and a stop before its next step would leave this conversation unnoted.
      const session = await sessions.get(topic.sessionId);
      if (session) staleness.observe(topic, session);
    },
    onEvent(event) {
      const prompt =
        event.type === "action.updated" && "messageId" in event.data && prompts.ofAction(event.data.actionId);
      if (prompt && prompt.state !== "accepted") accept(prompt);
    },
  };
};
