import { stripVTControlCharacters } from "node:util";
import type { Session } from "@ccgram/protocol";
import type { Assist, CommandSuggestion } from "@ccgram/session-core/ports";
import * as z from "zod";
import type { Bot, FeatureFactory } from "../bot.js";
import { defineButton, defineReply } from "../buttons/kinds.js";
import { redraw, withdraw } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import type { Place } from "../place.js";
import { refusal, requireUndecided } from "../refusals.js";
import { isPlainShell } from "../session-kind.js";
import { bold, clip, lines, pre } from "../text/index.js";
import { requireShell, runConfirmed, withoutBang } from "./commands.js";

type Model = NonNullable<Assist["suggestCommand"]>;

const MAX_EXPLANATION = 500;
/** Ctrl-C and Ctrl-Z, on Linux and on macOS. */
const STOPPED_BY_USER = [130, 146, 148];

const run = defineButton("shell.run", z.object({ command: z.string(), cwd: z.string() }));
const edit = defineButton("shell.edit", z.string());
const cancel = defineButton("shell.cancel", z.null(), { anySession: true });
const askAgain = defineButton("shell.again", z.string());
const edited = defineReply("shell.edited", z.null());

async function askModel(bot: Bot, model: Model, session: Session, wish: string): Promise<CommandSuggestion> {
  const { ansi } = await bot.sessions.terminal(session.id);
  const recentOutput = stripVTControlCharacters(ansi).trimEnd();
  return model({ wish, shell: session.shell?.name ?? "", cwd: session.cwd, recentOutput });
}

async function propose(
  bot: Bot,
  place: Place,
  cwd: string,
  suggestion: CommandSuggestion,
  replyTo: number,
): Promise<void> {
  const { command, explanation, dangerous } = suggestion;
  const choices = dangerous
    ? [run("⚠ Confirm Run", { command, cwd }, "danger")]
    : [run("▶ Run", { command, cwd }, "primary"), edit("✏ Edit", command)];
  const text = lines(
    dangerous && bold("⚠️ This may be dangerous. Read it again before you run it."),
    pre(command, "shell"),
    clip(explanation, MAX_EXPLANATION),
  );
  await bot.chat.send(place, text, { replyTo, buttons: [[...choices, cancel("✕ Cancel", null)]] });
}

/** Turns plain words into a command to confirm. False when no model is configured. */
export async function suggestFor(bot: Bot, visit: Visit, wish: string): Promise<boolean> {
  const model = bot.options.assist?.suggestCommand;
  if (!model) return false;
  const { place, messageId } = visit;
  const session = requireShell(visit);
  const answer = await askModel(bot, model, session, wish).catch((error: Error) => error);
  if (answer instanceof Error) {
    const text = `⚠️ ${answer.message}\nNothing was run. Start with ! to run a command as typed.`;
    await bot.chat.send(place, text, { replyTo: messageId, buttons: [[askAgain("Try again", wish)]] });
  } else {
    await propose(bot, place, session.cwd, answer, messageId);
  }
  return true;
}

/** With a model, text in a shell's topic is a wish, and only `!` runs as typed. */
export const shellSuggestions: FeatureFactory = (bot) => {
  return {
    onShellText: (incoming) => !incoming.text.startsWith("!") && suggestFor(bot, incoming, incoming.text),
    async onShellDelivered(topic, { command, exitCode, actionId }) {
      const model = bot.options.assist?.suggestCommand;
      if (!model || !actionId || exitCode === 0 || STOPPED_BY_USER.includes(exitCode)) return;
      const prompt = bot.prompts.ofAction(actionId);
      const session = await bot.sessions.get(topic.sessionId);
      if (!prompt || !session || !isPlainShell(session)) return;
      const wish = `This command failed with exit code ${exitCode}. Give a corrected command:\n${command}`;
      const fix = await askModel(bot, model, session, wish);
      if (fix.command !== command) await propose(bot, topic, session.cwd, fix, prompt.messageId);
    },
    buttons: [
      run.onTap(async (tap, { command, cwd }) => {
        if (requireShell(tap).cwd !== cwd)
          throw refusal(`This was meant for ${cwd}, and the shell has left it.`);
        requireUndecided(bot, tap);
        runConfirmed(bot, tap, command);
        await bot.chat.editButtons(tap.place, tap.messageId, []);
      }),
      edit.onTap(async (tap, command) => {
        requireUndecided(bot, tap);
        bot.tokens.expectReply(tap.place, tap.messageId, edited(null));
        await redraw(bot, tap, {
          text: lines(pre(command, "shell"), "Copy it, and reply with the command to run."),
        });
      }),
      cancel.onTap((tap) => {
        requireUndecided(bot, tap);
        return withdraw(bot, tap.place, tap.messageId);
      }),
      askAgain.onTap(async (tap, wish) => {
        requireUndecided(bot, tap);
        await suggestFor(bot, tap, wish);
        await withdraw(bot, tap.place, tap.messageId);
      }),
    ],
    replies: [
      edited.onReply((incoming) => {
        requireShell(incoming);
        bot.prompts.submit({ ...incoming, kind: "shell", text: withoutBang(incoming.text) });
      }),
    ],
  };
};
