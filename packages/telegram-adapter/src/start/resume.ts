import type { PastConversation } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { pageOf, redraw, reply, rowsOf, withdraw, type Card } from "../cards.js";
import { sizeInWords } from "../files/download.js";
import type { Visit } from "../inbox/incoming.js";
import { GENERAL } from "../place.js";
import { hasEnded, providerOf } from "../session-kind.js";
import { bold, code, lines, oneLine } from "../text/index.js";
import { agentLabel, shortPath } from "../wording.js";
import { startableAgents } from "./agents.js";
import { CANCEL, goTo, listPast, MENU, NEEDS_TOPIC } from "./choice.js";
import { launch, pickers } from "./launch.js";
import { closePicker } from "./picker.js";

const PER_PAGE = 6;
const MAX_SUMMARY = 40;
const MAX_CONVERSATIONS = 120;

const pick = defineButton(
  "resume.pick",
  z.object({ provider: z.string(), directory: z.string(), resume: z.string() }),
  { once: true },
);

function ageOf(time: string): string {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(time)) / 60_000));
  if (minutes < 60) return minutes === 0 ? "a moment" : `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} d`;
}

/** Projects keep the order of their newest conversation, after the topic's own. */
function byProject(newestFirst: PastConversation[], own: string | undefined): PastConversation[] {
  const order = [...new Set([own, ...newestFirst.map(({ directory }) => directory)])];
  return newestFirst.toSorted((a, b) => order.indexOf(a.directory) - order.indexOf(b.directory));
}

/** /resume: past conversations of every agent that can resume. */
export const resuming: FeatureFactory = (bot) => {
  async function listCard({ place, session }: Visit, provider: string | null, page: number): Promise<Card> {
    const [host, live, past] = await Promise.all([
      bot.sessions.host(),
      bot.sessions.list(),
      bot.sessions.pastConversations({ provider: provider ?? undefined, limit: MAX_CONVERSATIONS }),
    ]);
    const agents = startableAgents(bot, host).flatMap(({ name, canResume }) => (canResume ? name : []));
    const open = live.map((each) => !hasEnded(each) && each.conversation?.id);
    const closed = past.filter((each) => agents.includes(each.provider) && !open.includes(each.id));
    const { items, turns } = pageOf(byProject(closed, session?.cwd), page, PER_PAGE, (label, next) =>
      listPast(label, { provider, page: next }),
    );
    const entries = items.flatMap(({ directory, summary, updatedAt, sizeBytes, id, ...each }, index) => [
      directory !== items[index - 1]?.directory && code(shortPath(directory, host)),
      `${index + 1}. ${oneLine(summary, MAX_SUMMARY)} · ${agentLabel(each.provider, host)}, ${ageOf(updatedAt)} ago, ${sizeInWords(sizeBytes)}, …${id.slice(-4)}`,
    ]);
    const picks = items.map((each, index) =>
      pick(`${index + 1}. ${oneLine(each.summary, MAX_SUMMARY)}`, {
        provider: each.provider,
        directory: each.directory,
        resume: each.id,
      }),
    );
    const isRunning = session !== null && !hasEnded(session);
    const back = !session && pickers(bot).get(place) ? [goTo("⬅ Back", MENU)] : [];
    const everyAgent =
      provider && agents.length > 1 ? [listPast("All agents", { provider: null, page: 0 })] : [];
    return {
      text: lines(
        items.length > 0 ? bold("Resume which conversation?") : "There is no conversation to resume.",
        ...entries,
        items.length > 0 && isRunning && "It takes over this topic. What runs here now keeps running.",
      ),
      buttons: [...rowsOf(picks, 2), turns, [...back, ...everyAgent, CANCEL]],
    };
  }

  return {
    commands: [
      {
        name: "resume",
        description: "Resume a past conversation",
        async run(visit) {
          if (visit.place.threadId === GENERAL) return reply(bot, visit, NEEDS_TOPIC);
          const own = visit.session && providerOf(visit.session);
          const agent = (await bot.sessions.host()).agents.find(({ name }) => name === own);
          await reply(bot, visit, await listCard(visit, agent?.canResume ? agent.name : null, 0));
        },
      },
    ],
    buttons: [
      listPast.onTap(async (tap, { provider, page }) =>
        redraw(bot, tap, await listCard(tap, provider, page)),
      ),
      pick.onTap(async (tap, draft) => {
        const picker = closePicker(bot, tap.place);
        if (picker && picker !== tap.messageId) await withdraw(bot, tap.place, picker);
        const again = tap.session && hasEnded(tap.session) ? "resume" : undefined;
        await launch(bot, tap, { ...draft, again }, tap.messageId);
      }),
    ],
  };
};
