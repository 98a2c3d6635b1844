import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton, type Button, type Keyboard } from "../buttons/kinds.js";
import { placeKey, type Place } from "../place.js";
import { hasEnded } from "../session-kind.js";
import type { Prompt } from "./queue.js";
import { runsCommand, STALE_MS } from "./staleness.js";

const rules = { anySession: true, urgent: true };
const sendNow = defineButton(
  "prompt.send",
  z.object({ id: z.number(), attempt: z.number(), kind: z.enum(["message", "shell"]).optional() }),
  {
    urgent: true,
  },
);
const discard = defineButton("prompt.discard", z.number(), rules);

/** A shorter wait is not worth a message. */
const PATIENCE_MS = 1500;

function question(prompt: Prompt): string {
  if (prompt.late && runsCommand(prompt))
    return "This command was sent while ccgram was not running. Run it now?";
  if (Date.now() - prompt.writtenAt > STALE_MS)
    return "This was written more than 10 minutes ago. Send it now?";
  return "The agent or its conversation has changed since you wrote this. Send it anyway?";
}

/** Tells the sender, under their message, why it has not gone in. */
export const promptNotices: FeatureFactory = (bot) => {
  const { prompts, chat } = bot;
  const holds = new Map<string, { reason: string; since: number }>();
  const shown = new Map<number, string>();
  /** The message that warns of each prompt that was handed back. */
  const warnings = bot.memory.slot("prompts.warning", z.number());

  /** A warning that has turned out to be wrong would only tempt its reader to send the prompt twice. */
  async function withdrawWarning(prompt: Prompt): Promise<void> {
    const warningId = warnings.get(prompt, String(prompt.id));
    if (warningId === null) return;
    await chat.remove(prompt, warningId);
    warnings.delete(prompt, String(prompt.id));
  }

  function noticeFor(prompt: Prompt): { text: string; buttons: Keyboard } | null {
    const { id, attempt } = prompt;
    if (prompt.state === "asking") {
      return {
        text: `❓ ${question(prompt)}`,
        buttons: [[sendNow("Send", { id, attempt }, "primary"), discard("Discard", id)]],
      };
    }
    const hold = holds.get(placeKey(prompt));
    if (prompt.state !== "waiting" || !hold) return null;
    return { text: `⏳ Waiting. ${hold.reason}`, buttons: [[discard("Cancel", id)]] };
  }

  /** Text that was handed back because a shell and an agent changed places would only be handed back again. */
  async function retryButton(prompt: Prompt): Promise<Button> {
    const { id, attempt, kind, attachments } = prompt;
    const topic = bot.topics.bound(prompt);
    const session = topic && (await bot.sessions.get(topic.sessionId));
    if (session && !hasEnded(session) && attachments.length === 0) {
      if (session.shell && kind === "message")
        return sendNow("Run it as a command", { id, attempt, kind: "shell" });
      if (!session.shell && kind === "shell")
        return sendNow("Send it to the agent", { id, attempt, kind: "message" });
    }
    return sendNow("Send again", { id, attempt });
  }

  async function tell(place: Place, prompt: Prompt): Promise<void> {
    const { id, noticeId, messageId: replyTo } = prompt;
    const notice = noticeFor(prompt);
    if (notice && shown.get(id) !== notice.text) {
      const { text, buttons } = notice;
      if (noticeId === null || !(await chat.edit(place, noticeId, text, { buttons }))) {
        const sentId = await chat.send(place, text, { buttons, replyTo });
        await bot.tasks.despiteDisk(() => prompts.update(id, { noticeId: sentId }));
      }
      shown.set(id, text);
    } else if (!notice && noticeId !== null && prompt.state !== "typing") {
      await chat.remove(place, noticeId);
      prompts.update(id, { noticeId: null });
      shown.delete(id);
    }
    if (prompt.problem === null) return;
    const warningId = await chat.send(place, `⚠️ ${prompt.problem}`, {
      replyTo,
      sound: true,
      buttons: [[await retryButton(prompt)]],
    });
    await bot.tasks.despiteDisk(() => {
      warnings.set(place, warningId, String(id));
      prompts.update(id, { problem: null });
    });
    if (prompts.get(id)?.state === "accepted") await withdrawWarning(prompt);
  }

  const worker = bot.tasks.worker("reporting on a prompt", async (place) => {
    if (bot.topics.get(place)?.blocked) return;
    for (const { id } of prompts.unsettled(place)) {
      const prompt = prompts.get(id);
      const patienceMs = (holds.get(placeKey(place))?.since ?? -Infinity) + PATIENCE_MS - performance.now();
      if (prompt?.state === "waiting" && patienceMs > 0) worker.pokeIn(place, Math.ceil(patienceMs));
      else if (prompt) await tell(place, prompt);
    }
  });

  return {
    onPromptsHeld(place, reason) {
      const key = placeKey(place);
      if (reason === null) holds.delete(key);
      else holds.set(key, { reason, since: holds.get(key)?.since ?? performance.now() });
      worker.poke(place);
    },
    onPromptAccepted: withdrawWarning,
    buttons: [
      sendNow.onTap(async (tap, { id, attempt, kind }) => {
        const prompt = prompts.get(id);
        if (prompt?.attempt !== attempt || (prompt.state !== "asking" && prompt.state !== "returned")) {
          return tap.answer("That was already sent or discarded.");
        }
        prompts.update(id, {
          state: "waiting",
          confirmed: true,
          attempt: attempt + 1,
          kind: kind ?? prompt.kind,
        });
        bot.notify("onPromptSubmitted", prompt);
        if (prompt.state !== "returned") return;
        warnings.delete(prompt, String(id));
        await chat.remove(tap.place, tap.messageId);
      }),
      discard.onTap(async (tap, id) => {
        const prompt = prompts.waiting(tap.place).find((each) => each.id === id);
        if (!prompt) return tap.answer("It is no longer waiting.");
        prompts.update(id, { state: "cancelled" });
        bot.notify("onPromptsChanged", tap.place);
        tap.answer("Discarded");
        await chat.react(tap.place, prompt.messageId, null);
      }),
    ],
  };
};
