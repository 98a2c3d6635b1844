import * as z from "zod";
import type { Bot, FeatureFactory } from "../bot.js";
import { reply } from "../cards.js";
import type { Visit } from "../inbox/incoming.js";
import { requireSession } from "../refusals.js";
import { hadAgent } from "../session-kind.js";
import { code, concat, fits, formatted, lines, markdown, pre, type Formatted } from "../text/index.js";
import { commandButton } from "./actions.js";

const MESSAGES_PER_READ = 100;
const MAX_READS = 20;

/** The agent's text since the user's last turn or, while it has none, its reply before that. */
async function lastReply(bot: Bot, sessionId: string): Promise<string> {
  const newestFirst: string[] = [];
  let before: string | undefined;
  reading: for (let reads = 0; reads < MAX_READS; reads++) {
    const { messages, prevCursor } = await bot.sessions.history(sessionId, {
      limit: MESSAGES_PER_READ,
      before,
    });
    for (const { role, parts } of messages.toReversed()) {
      if (role === "user" && newestFirst.length > 0) break reading;
      if (role === "agent")
        newestFirst.push(...parts.flatMap((part) => (part.type === "text" ? part.text : [])).reverse());
    }
    if (prevCursor === null) break;
    before = prevCursor;
  }
  return newestFirst.reverse().join("\n\n");
}

export const last: FeatureFactory = (bot) => {
  const lastRuns = bot.memory.slot("last.run", z.object({ command: z.string(), output: z.string() }));

  async function show(visit: Visit, shown: Formatted, source: string): Promise<void> {
    if (fits(shown)) return reply(bot, visit, { text: shown });
    await bot.chat.sendFile(visit.place, { as: "document", name: "last.txt", bytes: Buffer.from(source) });
  }

  async function run(visit: Visit): Promise<void> {
    const { session } = requireSession(visit);
    if (hadAgent(session)) {
      const source = await lastReply(bot, session.id);
      return show(visit, source ? await markdown(source) : formatted("There is no reply yet."), source);
    }
    const ran = lastRuns.get(visit.place);
    if (!ran) return reply(bot, visit, { text: "No command has finished yet." });
    await show(
      visit,
      lines(concat("$ ", code(ran.command)), pre(ran.output)),
      `$ ${ran.command}\n${ran.output}`,
    );
  }

  return {
    onShellDelivered: (topic, { command, output }) => lastRuns.set(topic, { command, output }),
    onUnbound: (place) => lastRuns.delete(place),
    bubbleButtons: (_topic, _session, lastTurn) => (lastTurn ? [[commandButton("📄 Last", "last")]] : []),
    commands: [{ name: "last", description: "Show the last reply", run }],
  };
};
