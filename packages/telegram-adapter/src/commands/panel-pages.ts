import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { defineButton, type Button } from "../buttons/kinds.js";
import { pageOf, rowsOf, type Card } from "../cards.js";
import { GENERAL, type Place } from "../place.js";
import { hasEnded, providerOf } from "../session-kind.js";
import { newTopic, setUp } from "../start/choice.js";
import { bold, code, concat, lines, oneLine } from "../text/index.js";
import { describeSession } from "../wording.js";
import { commandButton, findCommand, PANEL_ACTIONS, type PanelAction } from "./actions.js";

const PER_PAGE = 8;
const MAX_DESCRIPTION = 60;
/** A longer name would be cut on its button. */
const MAX_NAME = 63;
/** These throw a conversation away. */
const DRASTIC = ["clear", "new", "rewind", "reset"];

const Page = z.object({ name: z.enum(["front", "actions", "agent", "global"]), page: z.int() });
type Page = z.infer<typeof Page>;

/** With a provider it is that agent's command; without, the bot's. */
export const Order = z.object({ command: z.string(), provider: z.string().nullable() });

export const FRONT: Page = { name: "front", page: 0 };
export const turnTo = defineButton("panel.page", Page, { anySession: true });
export const askFirst = defineButton("panel.ask", Order.extend({ question: z.string() }));
export const sendToAgent = defineButton("panel.send", Order);

const open = (label: string, name: Page["name"]): Button => turnTo(label, { name, page: 0 });
const GLOBAL = open("🌐 Global controls", "global");
const BACK = open("⬅ Back", "front");

function actionButtons(bot: Bot, wanted: (action: PanelAction) => boolean | undefined): Button[] {
  return PANEL_ACTIONS.filter((action) => wanted(action) && findCommand(bot, action.command)).map(
    ({ label, command, question }) =>
      question ? askFirst(label, { command, provider: null, question }) : commandButton(label, command),
  );
}

function agentButton({ provider }: Session, command: string, label = `/${command}`): Button {
  const question = `Send /${command}? It discards the conversation, or a part of it.`;
  return DRASTIC.includes(command)
    ? askFirst(label, { command, provider, question })
    : sendToAgent(label, { command, provider });
}

async function frontPage(bot: Bot, session: Session): Promise<Card> {
  const host = await bot.sessions.host();
  const agent = host.agents.find(({ name, chat }) => chat && name === session.provider && !hasEnded(session));
  const provider = providerOf(session);
  const first = actionButtons(bot, ({ when, front }) => when?.(session) && front?.(session));
  const shortcuts = (agent?.shortcuts ?? []).map((command) => agentButton(session, command));
  return {
    text: concat("☰ ", describeSession({ ...session, provider }, host), hasEnded(session) && " has ended"),
    buttons: [
      ...rowsOf([...first, ...shortcuts], 2),
      [open("ccgram actions", "actions"), ...(agent ? [open(`${agent.label} commands`, "agent")] : [])],
      [GLOBAL],
    ],
  };
}

export async function panelCard(bot: Bot, place: Place, session: Session | null, at: Page): Promise<Card> {
  const turn = (label: string, page: number): Button => turnTo(label, { ...at, page });
  if (place.threadId === GENERAL || at.name === "global") {
    const controls = [newTopic("➕ New session", null), ...actionButtons(bot, ({ when }) => !when)];
    return {
      text: bold("☰ ccgram"),
      buttons: [...rowsOf(controls, 2), place.threadId === GENERAL ? [] : [BACK]],
    };
  }
  if (!session) {
    return {
      text: "☰ This topic has no session.",
      buttons: [[setUp("Set up session", null), commandButton("Resume past session", "resume")], [GLOBAL]],
    };
  }
  if (at.name === "front") return frontPage(bot, session);
  if (at.name === "actions") {
    const { items, turns } = pageOf(
      actionButtons(bot, ({ when }) => when?.(session)),
      at.page,
      PER_PAGE,
      turn,
    );
    return { text: bold("☰ ccgram actions"), buttons: [...rowsOf(items, 2), turns, [BACK]] };
  }
  const { items, turns } = pageOf(await bot.sessions.commands(session.id), at.page, PER_PAGE, turn);
  const numberOf = (name: string, index: number): string | undefined =>
    name.length > MAX_NAME ? `${index + 1}.` : undefined;
  const entries = items.map(({ name, description }, index) =>
    concat(numberOf(name, index), code(`/${name}`), ` ${oneLine(description, MAX_DESCRIPTION)}`),
  );
  const buttons = items.map(({ name }, index) => agentButton(session, name, numberOf(name, index)));
  return {
    text: lines(bold("☰ Agent commands"), ...entries),
    buttons: [...rowsOf(buttons, 2), turns, [BACK]],
  };
}
