import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { defineButton, defineReply } from "../buttons/kinds.js";
import { withdraw } from "../cards.js";
import { commandButton } from "../commands/actions.js";
import type { Visit } from "../inbox/incoming.js";
import { stableId, type Place } from "../place.js";
import { refusal } from "../refusals.js";
import { isPlainShell } from "../session-kind.js";
import { clip, code, concat, isBlank, italic, lines, oneLine, pre, type Text } from "../text/index.js";
import { runConfirmed } from "./commands.js";

/** A command that ends sooner shows only its result. */
const PATIENCE_MS = 2000;
const SLOWEST_REFRESH_MS = 60_000;
const SHOWN_LINES = 15;
const MAX_LINE = 200;

const Run = z.object({
  command: z.string(),
  startedAt: z.number(),
  shown: z.object({ messageId: z.number(), tail: z.string(), at: z.number() }).nullable(),
});
type Run = z.infer<typeof Run>;

/** Both name their run by its start. */
const interrupt = defineButton("shell.interrupt", z.number(), { urgent: true });
const input = defineReply("shell.input", z.number());
const Line = z.object({ startedAt: z.number(), messageId: z.number(), text: z.string() });
const typeIt = defineButton("shell.type", Line, { once: true });
const runAfter = defineButton("shell.after", Line, { once: true });

function tailOf(output: string): string {
  const rows = output.trimEnd().split("\n").slice(-SHOWN_LINES);
  return rows.map((row) => clip(row, MAX_LINE).text).join("\n");
}

const progressText = (command: string, tail: string): Text =>
  lines(
    concat("⏳ ", code(`$ ${oneLine(command, 300)}`)),
    !isBlank(tail) && pre(tail),
    italic("Reply to this message to type into it."),
  );

/** The longer a command runs, as a server does, the less of the chat's budget it gets. */
function dueAt({ startedAt, shown }: Run): number {
  if (!shown) return startedAt + PATIENCE_MS;
  return shown.at + Math.min(SLOWEST_REFRESH_MS, Math.max(PATIENCE_MS, (shown.at - startedAt) / 10));
}

/** One message follows a command while it runs, and makes way for its result. */
export const shellProgress: FeatureFactory = (bot) => {
  const { chat } = bot;
  const runs = bot.memory.slot("shell.running", Run);

  async function finish(place: Place): Promise<void> {
    const shown = runs.get(place)?.shown;
    runs.delete(place);
    if (shown) await withdraw(bot, place, shown.messageId);
  }

  async function draw(place: Place, run: Run, tail: string): Promise<void> {
    const { command, startedAt, shown } = run;
    const text = progressText(command, tail);
    const buttons = [[interrupt("⏹ Ctrl-C", startedAt), commandButton("📸 Screenshot", "screenshot")]];
    const isEdited = shown && (await chat.edit(place, shown.messageId, text, { buttons, priority: "tool" }));
    const messageId = isEdited
      ? shown.messageId
      : await chat.send(place, text, { buttons, priority: "reply" });
    bot.tokens.expectReply(place, messageId, input(startedAt));
    if (runs.get(place)?.startedAt === startedAt)
      runs.set(place, { ...run, shown: { messageId, tail, at: Date.now() } });
    else await withdraw(bot, place, messageId);
  }

  const worker = bot.tasks.worker("showing a running command", async (place) => {
    const topic = bot.topics.bound(place);
    const session = topic && (await bot.sessions.get(topic.sessionId));
    if (topic?.blocked || session?.status.state === "unknown") return;
    const running = isPlainShell(session) ? session?.shell?.running : null;
    let run = runs.get(place);
    if (run && run.command !== running?.command) await finish(place);
    if (!running) return;
    if (run?.command !== running.command) {
      run = { command: running.command, startedAt: Date.now(), shown: null };
      runs.set(place, run);
    }
    const tail = tailOf(running.output);
    if (tail === run.shown?.tail) return;
    if (Date.now() < dueAt(run)) return worker.pokeIn(place, dueAt(run) - Date.now());
    if (run.shown && chat.isShort(place, "tool")) return worker.pokeIn(place, PATIENCE_MS);
    await draw(place, run, tail);
  });

  async function requireRunning({ place, topic }: Visit, startedAt: number): Promise<Session> {
    const session = topic && (await bot.sessions.get(topic.sessionId));
    const run = runs.get(place);
    const isSame = run?.startedAt === startedAt && session?.shell?.running?.command === run.command;
    if (session && isSame && isPlainShell(session)) return session;
    throw refusal("That command has finished.");
  }

  async function typeInto(
    visit: Visit,
    startedAt: number,
    line: { messageId: number; text: string },
  ): Promise<void> {
    const { text, messageId } = line;
    // The command might end at the first line, and leave the others to the shell.
    if (text.includes("\n")) throw refusal("Type one line at a time into a running command.");
    const paste = { kind: "terminal.paste", data: { text } } as const;
    await act(bot.sessions, await requireRunning(visit, startedAt), visit.id, paste);
    const enter = { kind: "terminal.key" as const, data: { keys: ["Enter"] } };
    await act(bot.sessions, await requireRunning(visit, startedAt), stableId(visit.id), enter);
    await chat.react(visit.place, messageId, bot.settings.ackReaction);
  }

  return {
    onTopicChanged: (topic) => worker.poke(topic),
    onUnbound: finish,
    /** Text may be an answer to the command, even a password, which must not wait and then run as a command. */
    async onShellText({ place, session, messageId, text }) {
      const run = runs.get(place);
      if (!run || !session.shell?.running || Date.now() < run.startedAt + PATIENCE_MS || text.startsWith("!"))
        return false;
      const line = { startedAt: run.startedAt, messageId, text };
      const buttons = [[typeIt("Type it into the command", line)], [runAfter("Run it afterwards", line)]];
      await chat.send(place, "❓ A command is still running. What is this for?", {
        replyTo: messageId,
        buttons,
      });
      return true;
    },
    /** The same command may already be running again. */
    async onShellDelivered(topic, { command }) {
      if (runs.get(topic)?.command === command) await finish(topic);
      worker.poke(topic);
    },
    buttons: [
      interrupt.onTap(async (tap, startedAt) => {
        await act(bot.sessions, await requireRunning(tap, startedAt), tap.id, {
          kind: "run.interrupt",
          data: {},
        });
        tap.answer("Interrupted");
      }),
      typeIt.onTap(async (tap, line) => {
        await typeInto(tap, line.startedAt, line);
        await withdraw(bot, tap.place, tap.messageId);
      }),
      runAfter.onTap(async (tap, { messageId, text }) => {
        runConfirmed(bot, { ...tap, messageId }, text);
        await withdraw(bot, tap.place, tap.messageId);
      }),
    ],
    replies: [input.onReply((incoming, startedAt) => typeInto(incoming, startedAt, incoming))],
  };
};
