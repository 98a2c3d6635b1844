import type { HostInfo, Session, SessionState } from "@ccgram/protocol";
import * as z from "zod";
import { act } from "../act.js";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { pageOf, redraw, reply, rowsOf, type Card } from "../cards.js";
import type { Tap, Visit } from "../inbox/incoming.js";
import { isPrivate, linkTo } from "../place.js";
import { deleteTopic } from "../recovery/deletion.js";
import { refusal } from "../refusals.js";
import { providerOf } from "../session-kind.js";
import { newTopic } from "../start/choice.js";
import { unboundSessions } from "../start/menu.js";
import { bold, concat, lines, link, oneLine, type Text } from "../text/index.js";
import type { BoundTopic } from "../topics/topics.js";
import { agentLabel, counted, describeSession, shortPath } from "../wording.js";
import { findCommand, runCommand } from "./actions.js";

const PER_PAGE = 10;
const MAX_TITLE = 40;

/** In the order shown: those that need the user first. */
const STATES: Record<SessionState, [mark: string, words: string]> = {
  blocked: ["❓", "needs you"],
  idle: ["💬", "ready"],
  working: ["⏳", "working"],
  starting: ["⏳", "starting"],
  done: ["✅", "done"],
  unknown: ["⚠️", "cannot be reached"],
  dead: ["💥", "gone"],
};

interface Entry {
  topic: BoundTopic;
  session: Session;
}

const Target = z.object({ chatId: z.number(), threadId: z.number(), sessionId: z.string() });
type Target = z.infer<typeof Target>;

const rules = { anySession: true };
const list = defineButton("sessions.list", z.int(), rules);
const inspect = defineButton("sessions.show", Target, rules);
const interrupt = defineButton("sessions.interrupt", Target, rules);
const screenshot = defineButton("sessions.screenshot", Target, rules);
const askToKill = defineButton("sessions.ask", Target, rules);
const kill = defineButton("sessions.kill", Target.extend({ version: z.int(), andTopic: z.boolean() }), rules);

const targetOf = ({ chatId, threadId, sessionId }: BoundTopic): Target => ({ chatId, threadId, sessionId });
const stateOf = (session: Session): SessionState =>
  session.openRequests.some(({ blocking }) => blocking) ? "blocked" : session.status.state;
const rankOf = ({ session }: Entry): number => Object.keys(STATES).indexOf(stateOf(session));

function headline({ topic, session }: Entry): Text {
  const [mark, words] = STATES[stateOf(session)];
  const title = bold(oneLine(session.title, MAX_TITLE));
  const url = linkTo(topic);
  return concat(`${mark} `, url ? link(title, url) : title, ` ${words}`);
}

function entryText(entry: Entry, host: HostInfo): Text {
  const { approvalMode, cwd } = entry.session;
  const label = agentLabel(providerOf(entry.session), host);
  const details = `${label}${approvalMode === "yolo" ? " 🎲" : ""} · ${oneLine(shortPath(cwd, host), 200)}`;
  return lines(headline(entry), `      ${details}`);
}

export const sessionList: FeatureFactory = (bot) => {
  /** A group sees its own topics. A private chat has one reader, who is allowed to see all. */
  async function entries({ place }: Visit): Promise<Entry[]> {
    const found: Entry[] = [];
    for (const topic of bot.topics
      .all()
      .filter(({ chatId }) => isPrivate(place) || chatId === place.chatId)) {
      const session = await bot.sessions.get(topic.sessionId);
      if (session) found.push({ topic, session });
    }
    return found.sort(
      (a, b) => rankOf(a) - rankOf(b) || b.session.lastActivity.localeCompare(a.session.lastActivity),
    );
  }

  async function listCard(visit: Visit, page: number): Promise<Card> {
    const host = await bot.sessions.host();
    const all = await entries(visit);
    const { items, turns } = pageOf(all, page, PER_PAGE, list);
    const others = (await unboundSessions(bot, visit.place.chatId)).filter(
      ({ id, shell }) => !shell && !all.some(({ session }) => session.id === id),
    );
    const details = items.map(({ topic, session }) =>
      inspect(oneLine(session.title, MAX_TITLE), targetOf(topic)),
    );
    return {
      text: lines(
        all.length === 0 && "No topic has a session yet.",
        ...items.map((entry) => entryText(entry, host)),
        others.length > 0 && `${counted(others.length, "agent")} without a topic. New session offers them.`,
      ),
      buttons: [...rowsOf(details, 2), turns, [list("🔄 Refresh", page), newTopic("➕ New session", null)]],
    };
  }

  async function entryOf(target: Target): Promise<Entry> {
    const session = await bot.sessions.get(target.sessionId);
    const topic = bot.topics.bound(target);
    if (session && topic?.sessionId === session.id) return { topic, session };
    throw refusal("That topic no longer has this session. Refresh the list.");
  }

  async function entryCard(target: Target): Promise<Card> {
    const entry = await entryOf(target);
    const url = linkTo(target);
    const controls = [
      interrupt("⎋ Esc", target),
      ...(findCommand(bot, "screenshot") ? [screenshot("📸 Screenshot", target)] : []),
      askToKill("✖ Kill", target),
    ];
    return {
      text: lines(headline(entry), describeSession(entry.session, await bot.sessions.host())),
      buttons: [
        url ? [{ text: "Open its topic", url }] : [],
        entry.session.status.state === "dead" ? [] : controls,
        [list("⬅ Back", 0)],
      ],
    };
  }

  async function killSession(tap: Tap, target: Target, version: number, andTopic: boolean): Promise<void> {
    const { topic, session } = await entryOf(target);
    if (session.status.state !== "dead") {
      if (session.bindingVersion !== version)
        throw refusal("The session has changed since. Look at it again.");
      await act(bot.sessions, session, tap.id, { kind: "session.close", data: {} });
      await bot.sessions.list({ refresh: true });
    }
    await redraw(bot, tap, { text: `Killed ${session.title}.`, buttons: [[list("📋 Sessions", 0)]] }).finally(
      () => andTopic && deleteTopic(bot, topic, { confirmed: true }),
    );
  }

  return {
    commands: [
      {
        name: "sessions",
        description: "List the sessions",
        menu: true,
        run: async (visit) => reply(bot, visit, await listCard(visit, 0)),
      },
    ],
    buttons: [
      list.onTap(async (tap, page) => redraw(bot, tap, await listCard(tap, page))),
      inspect.onTap(async (tap, target) => redraw(bot, tap, await entryCard(target))),
      interrupt.onTap(async (tap, target) => {
        await act(bot.sessions, (await entryOf(target)).session, tap.id, { kind: "run.interrupt", data: {} });
        tap.answer("Interrupted");
      }),
      screenshot.onTap(async (tap, target) => {
        const entry = await entryOf(target);
        tap.answer("The picture goes to the session's topic.");
        await runCommand(bot, { ...tap, ...entry, place: entry.topic }, "screenshot");
      }),
      askToKill.onTap(async (tap, target) => {
        const { session } = await entryOf(target);
        const order = { ...target, version: session.bindingVersion };
        await redraw(bot, tap, {
          text: concat("Close the terminal of ", bold(session.title), "? All that runs in it ends."),
          buttons: [
            [kill("Kill, keep the topic", { ...order, andTopic: false }, "danger")],
            [kill("Kill and delete the topic", { ...order, andTopic: true }, "danger")],
            [inspect("⬅ Back", target)],
          ],
        });
      }),
      kill.onTap((tap, { version, andTopic, ...target }) => killSession(tap, target, version, andTopic)),
    ],
  };
};
