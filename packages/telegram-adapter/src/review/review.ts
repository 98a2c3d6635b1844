import { posix } from "node:path";
import { DiffScope, type ChangedFile, type Changes } from "@ccgram/protocol";
import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { defineButton, defineReply, type Button } from "../buttons/kinds.js";
import { pageOf, redraw, reply, type Card } from "../cards.js";
import { commandButton } from "../commands/actions.js";
import { pathLabel } from "../files/send.js";
import type { TurnSummary } from "../feature.js";
import type { Incoming, Tap, Visit } from "../inbox/incoming.js";
import { promptText } from "../inbox/route-message.js";
import { placeKey } from "../place.js";
import { offerAgent } from "../prompts/for-agent.js";
import { refusal, requireSession } from "../refusals.js";
import { isPlainShell } from "../session-kind.js";
import { bold, code, concat, fits, italic, lines, oneLine, pre, type Text } from "../text/index.js";
import { counted } from "../wording.js";

const PER_PAGE = 10;
const MAX_PATH = 150;
const MARKS = { added: "🟢", modified: "🟡", deleted: "🔴", renamed: "🔵" };
const TITLES = { turn: "Last turn", tree: "Working tree" };

const summary = defineButton("review.summary", z.object({ scope: DiffScope, page: z.int() }));
const patch = defineButton("review.patch", z.object({ revision: z.string(), path: z.string() }));
const DIFF = commandButton("🔍 Diff", "diff");
const comment = defineReply("review.comment", z.string());

function fileLine({ path, previousPath, change, added, removed, binary, withheld }: ChangedFile): Text {
  return concat(
    `${withheld ? "🔒" : MARKS[change]} `,
    previousPath && concat(code(oneLine(previousPath, MAX_PATH)), " → "),
    code(oneLine(path, MAX_PATH)),
    withheld ? " withheld" : binary ? " binary" : ` +${added} −${removed}`,
  );
}

function summaryCard({ scope, revision, files, truncated }: Changes, wanted: DiffScope, page: number): Card {
  const turnTo = (label: string, to: number): Button => summary(label, { scope, page: to });
  const { items, turns } = pageOf(files, page, PER_PAGE, turnTo);
  const total = (side: "added" | "removed"): number => files.reduce((sum, file) => sum + file[side], 0);
  const size = `${truncated ? "the first " : ""}${counted(files.length, "file")}, +${total("added")} −${total("removed")}`;
  const other = scope === "turn" ? "tree" : "turn";
  return {
    text: lines(
      concat(bold(TITLES[scope]), `: ${files.length === 0 ? "no changes" : size}`),
      scope !== wanted && italic("No turn has been seen yet."),
      ...items.map(fileLine),
    ),
    buttons: [
      ...items
        .filter(({ withheld, binary }) => !withheld && !binary)
        .map(({ path }) => [patch(pathLabel(path), { revision, path })]),
      turns,
      scope === wanted ? [summary(`↔ ${TITLES[other]}`, { scope: other, page: 0 })] : [],
    ],
  };
}

/** `/diff`: a summary, a patch for each file, and comments on it. */
export const review: FeatureFactory = (bot) => {
  const inGit = bot.memory.slot("review.git", z.boolean());
  const latestTurns = new Map<string, TurnSummary>();

  async function card(visit: Visit, scope: DiffScope, page: number): Promise<Card> {
    const { session } = requireSession(visit);
    return summaryCard(await bot.sessions.workspace.changes(session.id, scope), scope, page);
  }

  async function run(visit: Visit, args: string): Promise<void> {
    const usual = isPlainShell(visit.session) ? "tree" : "turn";
    const scope = DiffScope.safeParse(args.toLowerCase() || usual).data;
    if (!scope) throw refusal("Use /diff for the last turn, or /diff tree for all that is not committed.");
    await reply(bot, visit, await card(visit, scope, 0));
  }

  async function showPatch(tap: Tap, revision: string, path: string): Promise<void> {
    const { place, session } = requireSession(tap);
    const { text, truncated } = await bot.sessions.workspace.patch(session.id, revision, path);
    const note = lines(
      truncated && "The patch is too long, and was cut.",
      !isPlainShell(session) && italic("Reply to comment."),
    );
    // A rename or a change of mode has only git's header to show.
    const hunks = text.slice(Math.max(0, text.search(/^@@/m))).trimEnd();
    const inline = lines(code(path), pre(hunks, "diff"), note);
    const messageId = fits(inline)
      ? await bot.chat.send(place, inline)
      : await bot.chat.sendFile(place, {
          as: "document",
          name: `${posix.basename(path)}.diff`,
          bytes: Buffer.from(text),
          caption: lines(code(path), note),
        });
    bot.tokens.expectReply(place, messageId, comment(path));
  }

  async function sendComment(incoming: Incoming, path: string): Promise<void> {
    if (isPlainShell(incoming.session)) throw refusal("No agent runs here to take a comment.");
    const quoted = incoming.message.quote?.text ?? null;
    const text = promptText({ text: `Review comment on ${path}:\n${incoming.text}`, quoted });
    bot.prompts.submit({ ...incoming, text, literal: true });
    await offerAgent(bot, incoming);
  }

  return {
    commands: [{ name: "diff", description: "Review what changed", run }],
    bubbleButtons: (topic, _session, lastTurn) => (lastTurn?.edited && inGit.get(topic) ? [[DIFF]] : []),
    async onTurnEnd(topic, turn) {
      latestTurns.set(placeKey(topic), turn);
      const session = (turn.edited || turn.ranCommands) && (await bot.sessions.get(topic.sessionId));
      if (!session) return;
      // A detached HEAD has no branch.
      const canCompare = Boolean(session.gitBranch ?? (await bot.sessions.workspace.repository(session.cwd)));
      inGit.set(topic, canCompare);
      if (!canCompare) return;
      if (!turn.edited) {
        if (latestTurns.get(placeKey(topic)) !== turn) return;
        const { scope, files } = await bot.sessions.workspace.changes(session.id, "turn");
        if (scope !== "turn" || files.length === 0 || latestTurns.get(placeKey(topic)) !== turn) return;
        bot.notify("onEditsFound", topic, { ...turn, edited: true });
      }
      if (!bot.settings.hideStatus) return;
      const options = { buttons: [[DIFF]], priority: "tool", collapse: "diff" } as const;
      await bot.chat.send(topic, "✏️ This turn edited files.", options);
    },
    onUnbound: (place) => latestTurns.delete(placeKey(place)),
    buttons: [
      summary.onTap(async (tap, { scope, page }) => redraw(bot, tap, await card(tap, scope, page))),
      patch.onTap((tap, { revision, path }) => showPatch(tap, revision, path)),
    ],
    replies: [comment.onReply(sendComment)],
  };
};
