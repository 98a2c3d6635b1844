import { setTimeout as sleep } from "node:timers/promises";
import { modeName, type Session } from "@ccgram/protocol";
import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { defineButton, type Button, type Keyboard } from "../buttons/kinds.js";
import { reply, withdraw } from "../cards.js";
import { commandButton } from "../commands/actions.js";
import type { Tap, Visit } from "../inbox/incoming.js";
import { refusal, requireSession, requireTerminal } from "../refusals.js";
import { hasEnded } from "../session-kind.js";
import { lines, oneLine } from "../text/index.js";
import { agentLabel } from "../wording.js";
import { Effect, PLAIN_ROWS, type ToolbarAction } from "./toolbar-actions.js";
import type { Layout } from "./toolbar-file.js";

/** The time that an agent takes to show its new mode. */
const MODE_SHOWN_MS = 250;
const MAX_PROBLEMS_SHOWN = 5;

const Use = z.object({ effect: Effect, provider: z.string(), readsMode: z.boolean() });
const use = defineButton("toolbar.use", Use, { urgent: true });
const close = defineButton("toolbar.close", z.null(), { urgent: true, anySession: true });

function buttonFor(name: string, action: ToolbarAction, style: Layout["style"], session: Session): Button {
  const { emoji, effect, readsMode = false } = action;
  const mode = name === "mode" && readsMode ? session.mode : null;
  const text = mode ?? action.text;
  const labels = { emoji: mode ? `${emoji} ${mode}` : emoji || text, text: text || emoji };
  const label = style === "emoji_text" ? `${emoji} ${text}`.trim() : labels[style];
  if (effect.type === "command") return commandButton(label, effect.name);
  return effect.type === "close"
    ? close(label, null)
    : use(label, { effect, provider: session.provider, readsMode });
}

/** `/toolbar`. The file is read each time, so a change needs no restart. */
export const toolbar: FeatureFactory = (bot) => {
  async function layOut(session: Session): Promise<{ buttons: Keyboard; problems: string[] }> {
    const { readToolbarFile } = await import("./toolbar-file.js");
    const { actions, layouts, problems } = await readToolbarFile(bot.settings.toolbarConfig);
    const { agents } = await bot.sessions.host();
    const names = agents.map(({ name }) => name);
    for (const name of layouts.keys())
      if (!names.includes(name)) problems.push(`[providers.${name}]: the agents are ${names.join(", ")}`);
    const own = agents.find(({ name }) => name === session.provider)?.toolbar ?? PLAIN_ROWS;
    const { style = "emoji_text", rows = own } = layouts.get(session.provider) ?? {};
    const buttons = rows.map((row) =>
      row.flatMap((name) => {
        const action = actions.get(name);
        return action ? buttonFor(name, action, style, session) : [];
      }),
    );
    return { buttons, problems };
  }

  async function show(visit: Visit): Promise<void> {
    const { session } = requireTerminal(visit);
    const { buttons, problems } = await layOut(session);
    if (problems.length > 0) bot.logger.warn({ problems }, "Parts of toolbar.toml were skipped");
    const text = lines(
      `🎛 ${agentLabel(session.provider, await bot.sessions.host())} toolbar`,
      problems.length > 0 && "⚠️ Skipped in toolbar.toml:",
      ...problems.slice(0, MAX_PROBLEMS_SHOWN).map((problem) => oneLine(problem, 300)),
      problems.length > MAX_PROBLEMS_SHOWN && "The log has the rest.",
    );
    await reply(bot, visit, { text, buttons });
  }

  async function perform(tap: Tap, session: Session, effect: Effect): Promise<void> {
    if (effect.type === "keys")
      return act(bot.sessions, session, tap.id, { kind: "terminal.key", data: { keys: effect.keys } });
    if (hasEnded(session)) throw refusal("The agent has exited, and its shell takes no text from the chat.");
    if (effect.type === "bytes")
      return act(bot.sessions, session, tap.id, {
        kind: "terminal.paste",
        data: { text: effect.bytes, raw: true },
      });
    if (effect.type === "text")
      bot.prompts.submit({
        ...tap,
        key: tap.id,
        text: effect.text,
        kind: session.shell ? "shell" : "message",
      });
  }

  async function showMode(tap: Tap, before: Session): Promise<void> {
    await sleep(MODE_SHOWN_MS);
    const session = await bot.sessions.get(before.id);
    if (!session?.mode || session.provider !== before.provider) return;
    tap.answer(`Mode: ${modeName(session.mode)}`);
    const { buttons } = await layOut(session);
    bot.tasks.run("showing the mode", () => bot.chat.editButtons(tap.place, tap.messageId, buttons));
  }

  return {
    commands: [{ name: "toolbar", description: "Show keys for this agent", run: show }],
    buttons: [
      close.onTap((tap) => withdraw(bot, tap.place, tap.messageId)),
      use.onTap(async (tap, { effect, provider, readsMode }) => {
        const { session } = requireSession(tap);
        if (session.provider !== provider)
          throw refusal("Something else runs in this terminal now. Open /toolbar again.");
        await perform(tap, session, effect);
        if (readsMode) await showMode(tap, session);
      }),
    ],
  };
};
