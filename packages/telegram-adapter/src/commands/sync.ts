import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton } from "../buttons/kinds.js";
import { redraw, reply, type Card } from "../cards.js";
import { explain } from "../inbox/explain.js";
import type { Tap } from "../inbox/incoming.js";
import { deleteTopic } from "../recovery/deletion.js";
import { refusal } from "../refusals.js";
import { bold, lines, oneLine } from "../text/index.js";
import { adoptSession, lacksTopic } from "../topics/creation.js";
import { homeChat } from "../topics/home.js";
import { probeTopic } from "../topics/probe.js";
import type { BoundTopic } from "../topics/topics.js";
import { counted } from "../wording.js";

/** Each deletion is a call, and every name must fit the question. */
const MAX_DELETED = 50;
const LISTING_WAIT_MS = 10_000;

const rules = { anySession: true };
const audit = defineButton("sync.audit", z.null(), rules);
const fix = defineButton("sync.fix", z.null(), rules);
const askToDelete = defineButton("sync.ask", z.null(), rules);
const deleteDead = defineButton(
  "sync.delete",
  z.array(z.object({ threadId: z.number(), sessionId: z.string() })),
  rules,
);

interface Findings {
  topics: BoundTopic[];
  dead: { topic: BoundTopic; session: Session }[];
  unreachable: number;
  homeless: Session[];
}

/** /sync: compares a chat's topics with the terminals. It changes nothing until a button is pressed. */
export const sync: FeatureFactory = (bot) => {
  const fixing = new Set<number>();

  /** A frozen backend can take half a minute to fail, and the topic would wait that long. */
  function listingProblem(): Promise<string | null> {
    return new Promise((resolve) => {
      const cancel = bot.tasks.after(LISTING_WAIT_MS, "waiting for a listing", () =>
        resolve("They do not answer."),
      );
      void bot.sessions
        .list({ refresh: true })
        .then(async () => (await bot.sessions.host()).backend.problem)
        .then(resolve, (error: Error) => resolve(error.message))
        .finally(cancel);
    });
  }

  async function examine(chatId: number): Promise<Findings> {
    const problem = await listingProblem();
    if (problem !== null) throw refusal(`The terminals cannot be listed, so nothing was changed. ${problem}`);
    const topics = bot.topics.all().filter((topic) => topic.chatId === chatId);
    const findings: Findings = { topics, dead: [], unreachable: 0, homeless: [] };
    for (const topic of topics) {
      const session = await bot.sessions.get(topic.sessionId);
      if (session?.status.state === "dead") findings.dead.push({ topic, session });
      else if (!session || session.status.state === "unknown") findings.unreachable++;
    }
    if (chatId === homeChat(bot))
      findings.homeless = (await bot.sessions.list()).filter((session) => lacksTopic(bot, session));
    return findings;
  }

  async function report(chatId: number, done?: string): Promise<Card> {
    const { topics, dead, unreachable, homeless } = await examine(chatId);
    const blocked = topics.filter((topic) => topic.blocked !== null).length;
    return {
      text: lines(
        done,
        bold(`✓ ${counted(topics.length - dead.length - unreachable, "topic")} with a live terminal`),
        dead.length > 0 && `💥 ${counted(dead.length, "topic")} whose terminal is gone`,
        unreachable > 0 && `⚠️ ${counted(unreachable, "terminal")} out of reach`,
        blocked > 0 && `⚠️ ${counted(blocked, "topic")} where Telegram refuses my messages`,
        homeless.length > 0 && `🖥 ${counted(homeless.length, "agent")} without a topic`,
        !done && "Fix finds deleted topics, repairs titles and gives agents a topic.",
      ),
      buttons: [
        [fix("🔧 Fix", null), audit("🔄 Refresh", null)],
        dead.length > 0 ? [askToDelete("🗑 Delete dead topics", null)] : [],
      ],
    };
  }

  async function repair(tap: Tap, topics: readonly BoundTopic[]): Promise<void> {
    const { chatId } = tap.place;
    let forgotten = 0;
    let adopted = 0;
    for (const topic of topics) if ((await probeTopic(bot, topic)) === "gone") forgotten++;
    for (const topic of bot.topics.all()) if (topic.chatId === chatId) bot.notify("onTopicChanged", topic);
    for (const session of (await examine(chatId)).homeless) if (await adoptSession(bot, session)) adopted++;
    const done = `Forgot ${counted(forgotten, "deleted topic")} and made ${counted(adopted, "topic")}.`;
    await redraw(bot, tap, await report(chatId, done));
  }

  return {
    commands: [
      {
        name: "sync",
        description: "Compare topics and terminals",
        menu: true,
        run: async (visit) => reply(bot, visit, await report(visit.place.chatId)),
      },
    ],
    buttons: [
      audit.onTap(async (tap) => redraw(bot, tap, await report(tap.place.chatId))),
      fix.onTap(async (tap) => {
        const { chatId } = tap.place;
        const { topics } = await examine(chatId);
        tap.answer(`Checking ${counted(topics.length, "topic")}…`);
        if (fixing.has(chatId)) return;
        fixing.add(chatId);
        // Each topic costs a call from the chat's budget, so this can take minutes.
        bot.tasks.run("repairing a chat", () =>
          repair(tap, topics)
            .catch((error: unknown) =>
              reply(bot, tap, { text: `⚠️ Fix stopped. ${explain(error, bot.logger)}` }),
            )
            .finally(() => fixing.delete(chatId)),
        );
      }),
      askToDelete.onTap(async (tap) => {
        const { dead } = await examine(tap.place.chatId);
        const spent = dead
          .filter(({ topic }) => bot.prompts.waiting(topic).length === 0)
          .slice(0, MAX_DELETED);
        if (spent.length === 0)
          throw refusal("A topic that holds an unsent message is deleted only from within.");
        const doomed = spent.map(({ topic: { threadId, sessionId } }) => ({ threadId, sessionId }));
        await redraw(bot, tap, {
          text: lines(
            bold(`Delete ${counted(spent.length, "topic")}, with every message?`),
            ...spent.map(({ session }) => `• ${oneLine(session.title, 60)}`),
          ),
          buttons: [[deleteDead("🗑 Delete them", doomed, "danger"), audit("Keep them", null)]],
        });
      }),
      deleteDead.onTap(async (tap, doomed) => {
        const agreed = (await examine(tap.place.chatId)).dead.filter(({ topic }) =>
          doomed.some(
            ({ threadId, sessionId }) => topic.threadId === threadId && topic.sessionId === sessionId,
          ),
        );
        await redraw(bot, tap, {
          text: `Deleting ${counted(agreed.length, "topic")}.`,
          buttons: [[audit("🔄 Refresh", null)]],
        });
        for (const { topic } of agreed) deleteTopic(bot, topic, { confirmed: false });
      }),
    ],
  };
};
