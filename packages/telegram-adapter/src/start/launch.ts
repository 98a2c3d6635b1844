import { ProtocolError, type Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { present, type Card } from "../cards.js";
import { commandButton } from "../commands/actions.js";
import { explain } from "../inbox/explain.js";
import type { Visit } from "../inbox/incoming.js";
import type { Slot } from "../memory.js";
import type { Place } from "../place.js";
import { unpinUnless } from "../prompts/pin.js";
import { keptLine } from "../prompts/waiting.js";
import { refusal } from "../refusals.js";
import { hasEnded } from "../session-kind.js";
import { concat, lines } from "../text/index.js";
import { describeSession } from "../wording.js";
import { ask, browse, CANCEL, Draft, goTo, tryAgain, View } from "./choice.js";
import { rememberStart } from "./habits.js";

const Launch = z.object({
  id: z.string(),
  userId: z.number(),
  draft: Draft,
  /** The session that the topic had. */
  sessionId: z.string().nullable(),
  /** False when what waits was written for an agent that still runs. */
  release: z.boolean(),
  messageId: z.number().nullable(),
});
type Launch = z.infer<typeof Launch>;

const Picker = z.object({ messageId: z.number().nullable(), view: View });

/** The unfinished picker of each topic. */
export const pickers = (bot: Bot): Slot<z.infer<typeof Picker>> => bot.memory.slot("start.picker", Picker);

/** Saved before anything is started, and dropped only when the outcome has been told. */
const launches = (bot: Bot): Slot<Launch> => bot.memory.slot("start.launch", Launch);

async function open(bot: Bot, place: Place, { id, userId, draft, sessionId }: Launch): Promise<Session> {
  const { directory, provider, again, resume } = draft;
  if (again && sessionId !== null) {
    const from = resume
      ? { type: "resume" as const, conversationId: resume }
      : { type: again === "fresh" ? again : ("continue" as const) };
    return bot.sessions.relaunch(sessionId, { id, from, provider, directory });
  }
  if (directory === undefined || provider === undefined) throw refusal("Choose a folder and an agent first.");
  bot.topics.expectSession(place, true);
  const session = await bot.sessions.create({
    id,
    directory,
    provider,
    resume,
    mode: draft.mode,
    worktree: draft.worktree,
    branch: draft.worktree ? draft.branch : undefined,
    workspaceId: draft.workspaceId ?? undefined,
    title: draft.title,
  });
  await bot.topics.bind(place, session.id);
  if (!resume) rememberStart(bot, userId, { ...draft, directory });
  return session;
}

function failureCard(bot: Bot, place: Place, { id, draft }: Launch, error: unknown): Card {
  const { title, again, resume, provider, mode, directory } = draft;
  const change = draft.worktree
    ? goTo("🌿 Another branch", ask({ title, directory, provider, mode }))
    : goTo("📁 Another folder", browse({ title, again, resume, provider, mode }));
  // No other folder or branch frees a conversation that is open.
  const isBusy = error instanceof ProtocolError && error.code === "session_busy";
  const others = !isBusy ? [change] : again ? [commandButton("⬅ Back", "restore")] : [];
  return {
    text: lines(`⚠️ Not started. ${explain(error, bot.logger)}`, keptLine(bot, place)),
    buttons: [[tryAgain("🔄 Try again", { id, draft }), ...others], [CANCEL]],
  };
}

/** Every step can be repeated, so a second run after a crash, or beside the first, makes no twin. */
async function finish(bot: Bot, place: Place, launch: Launch): Promise<void> {
  let card: Card;
  try {
    const session = await open(bot, place, launch);
    unpinUnless(bot, place, session.provider);
    if (launch.release) bot.prompts.release(place);
    pickers(bot).delete(place);
    const verb = launch.draft.resume || launch.draft.again === "continue" ? "Resumed" : "Started";
    card = {
      text: concat(`▶ ${verb} `, describeSession(session, await bot.sessions.host())),
      buttons: [[commandButton("☰ Commands", "commands")]],
    };
  } catch (error) {
    if (bot.tasks.signal.aborted) return;
    bot.topics.expectSession(place, false);
    card = failureCard(bot, place, launch, error);
    pickers(bot).set(place, { messageId: launch.messageId, view: { type: "confirm", draft: launch.draft } });
  }
  try {
    const messageId = await present(bot, place, launch.messageId, card);
    const picker = pickers(bot).get(place);
    if (picker) pickers(bot).set(place, { ...picker, messageId });
  } finally {
    if (!bot.tasks.signal.aborted) launches(bot).delete(place);
  }
}

/** Starts what the draft describes for the visit's topic, and shows the outcome in `messageId` or a new message. */
export async function launch(bot: Bot, visit: Visit, draft: Draft, messageId: number | null): Promise<void> {
  const { id, place, userId, session } = visit;
  if (draft.again && session && !hasEnded(session)) throw refusal("The session is running again already.");
  const sessionId = visit.topic?.sessionId ?? null;
  // A launch that a crash cut short is being finished, or has just been.
  if (launches(bot).get(place) || sessionId !== (bot.topics.bound(place)?.sessionId ?? null)) return;
  const record = { id, userId, draft, sessionId, messageId, release: !session || hasEnded(session) };
  launches(bot).set(place, record);
  await finish(bot, place, record);
}

export const isLaunching = (bot: Bot, place: Place): boolean => launches(bot).get(place) !== null;

export function finishInterruptedLaunches(bot: Bot): void {
  for (const { place, value } of launches(bot).all())
    bot.tasks.run("finishing a launch", () => finish(bot, place, value));
}
