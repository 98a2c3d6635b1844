import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ProtocolError, type ActionIntent, type Session } from "@ccgram/protocol";
import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { present, withdraw } from "../cards.js";
import { runCommand } from "../commands/actions.js";
import { stableId, type Place } from "../place.js";
import type { Prompt } from "../prompts/queue.js";
import { dropWaiting } from "../prompts/waiting.js";
import { refusal } from "../refusals.js";
import { isPlainShell } from "../session-kind.js";
import { code, concat, lines, oneLine } from "../text/index.js";
import { requireShell } from "./commands.js";

/** Time for a quick command to show its output. */
const BEFORE_PICTURE_MS = 500;

const setUp = defineButton("shell.setup", z.null());
const skip = defineButton("shell.skip", z.int());
const drop = defineButton("shell.drop", z.null());

const needsMarker = (session: Session | null): session is Session =>
  isPlainShell(session) && Boolean(session?.capabilities.includes("shell.setup"));

/** A command waits for a shell whose prompt has no marker. Our own shells get one unasked; others are asked about. */
export const shellMarker: FeatureFactory = (bot) => {
  const offers = bot.memory.slot("shell.offer", z.object({ messageId: z.number(), promptId: z.int() }));
  const commandsOf = (place: Place): Prompt[] =>
    bot.prompts.waiting(place).filter(({ kind, state }) => kind === "shell" && state === "waiting");
  const mark = (session: Session, id: string): Promise<void> =>
    act(bot.sessions, session, id, { kind: "shell.setup", data: {} });

  const worker = bot.tasks.worker("offering a prompt marker", async (place) => {
    const session = await bot.topics.sessionIn(place);
    const [prompt] = commandsOf(place);
    const offer = offers.get(place);
    if (!prompt || !needsMarker(session)) {
      offers.delete(place);
      return offer ? withdraw(bot, place, offer.messageId) : undefined;
    }
    if (offer?.promptId === prompt.id) return;
    let problem: string | null = null;
    if (session.scope === "created") {
      try {
        return await mark(session, randomUUID());
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
        problem = error.message;
      }
    }
    const messageId = await present(bot, place, offer?.messageId ?? null, {
      text: lines(
        concat(code(oneLine(prompt.text, 200)), " is waiting."),
        "To bring back output and exit codes, ccgram adds a small marker to this shell's prompt. No file of yours changes.",
        "Skip clears the shell's line, types the command as it is, and shows the screen.",
        problem && `⚠️ ${problem}`,
      ),
      buttons: [[setUp("Set up", null, "primary"), skip("Skip", prompt.id), drop("Cancel", null)]],
    });
    offers.set(place, { messageId, promptId: prompt.id });
  });

  return {
    onPromptsHeld(place) {
      if (offers.get(place) || commandsOf(place).length > 0) worker.poke(place);
    },
    buttons: [
      setUp.onTap((tap) => mark(requireShell(tap), tap.id)),
      drop.onTap(({ place }) => void dropWaiting(bot, place)),
      skip.onTap(async (tap, id) => {
        const session = requireShell(tap);
        const prompt = commandsOf(tap.place).find((each) => each.id === id);
        if (!prompt) throw refusal("It is no longer waiting.");
        if (!needsMarker(session)) throw refusal("A program is running in this terminal.");
        bot.prompts.update(id, { state: "accepted" });
        bot.notify("onPromptsChanged", tap.place);
        // Without a marker it is not known whether a half-typed line stands there.
        const steps: ActionIntent[] = [
          { kind: "terminal.key", data: { keys: ["C-e", "C-u"] } },
          { kind: "terminal.paste", data: { text: prompt.text } },
          { kind: "terminal.key", data: { keys: ["Enter"] } },
        ];
        for (const [index, step] of steps.entries())
          await act(bot.sessions, session, stableId(tap.id, index), step);
        await bot.chat.react(prompt, prompt.messageId, bot.settings.ackReaction);
        await sleep(BEFORE_PICTURE_MS);
        await runCommand(bot, tap, "screenshot");
      }),
    ],
  };
};
