import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import type { ImportedTopic } from "../options.js";
import { placeOf, type Place } from "../place.js";
import type { OriginalBinding, OriginalState } from "./original-state.js";

export interface ImportOptions {
  sessions: Sessions;
  allowedUsers: readonly number[];
  groupId?: number;
}

/** Fits the adapter's `imported` option. */
export interface ImportPlan {
  topics: ImportedTopic[];
  favourites: OriginalState["favourites"];
  /** These topics keep their history and stay unbound. */
  skipped: (Place & { name: string; reason: string })[];
}

/** Ids that are never given to another terminal: a Herdr agent's target, an agterm session's UUID. */
const DURABLE_ID = /^(herdr-session-v1-.+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** How long a core that has just started gets to find the agents' conversations. */
const SETTLE_MS = 3000;
const SETTLE_STEP_MS = 100;

/** Matches the original's topics with live sessions, on proof alone. */
export async function planImport(state: OriginalState, options: ImportOptions): Promise<ImportPlan> {
  const live = await settledSessions(state, options.sessions);
  const plan: ImportPlan = { topics: [], favourites: state.favourites, skipped: [] };
  for (const binding of state.bindings) {
    const skip = (reason: string): number =>
      plan.skipped.push({ ...placeOf(binding), name: binding.name, reason });
    const session = await sessionOf(binding, live, options);
    if (typeof session === "string") skip(session);
    else if (plan.topics.some((topic) => topic.sessionId === session.id && topic.chatId === binding.chatId)) {
      skip("a newer topic follows the same window");
    } else {
      const sameConversation = session.conversation?.id === binding.conversationId;
      const from = sameConversation ? (binding.delivered ?? "end") : "latest-reply";
      const { userId, settings } = binding;
      plan.topics.push({ ...placeOf(binding), userId, sessionId: session.id, from, settings });
    }
  }
  return plan;
}

async function settledSessions({ bindings }: OriginalState, sessions: Sessions): Promise<Session[]> {
  let live = await sessions.list({ refresh: true });
  const isMissing = ({ conversationId: id }: OriginalBinding): boolean =>
    id !== null && !live.some((session) => session.conversation?.id === id);
  const isPending = (session: Session): boolean => !session.shell && !session.conversation;
  for (let waitedMs = 0; waitedMs < SETTLE_MS; waitedMs += SETTLE_STEP_MS) {
    if (!bindings.some(isMissing) || !live.some(isPending)) break;
    await sleep(SETTLE_STEP_MS);
    live = await sessions.list();
  }
  return live;
}

/** The session, or why there is none. */
async function sessionOf(
  binding: OriginalBinding,
  live: Session[],
  { sessions, allowedUsers, groupId }: ImportOptions,
): Promise<Session | string> {
  if (!allowedUsers.includes(binding.userId)) return "its user is no longer allowed";
  if (groupId !== undefined && binding.chatId < 0 && binding.chatId !== groupId)
    return "it is in another group";
  if (binding.legacyHerdr) return "it has a legacy Herdr binding";

  const sameId = await sessions.findLegacy(binding.windowId);
  if (sameId && DURABLE_ID.test(binding.windowId)) return sameId;
  // tmux numbers its windows afresh with each server, so only the conversation shows which one is meant.
  const holders = live.filter(
    ({ conversation }) => conversation && conversation.id === binding.conversationId,
  );
  const holder = holders.length === 1 ? holders[0] : holders.find(({ id }) => id === sameId?.id);
  if (holder) return holder;
  return sameId
    ? `no conversation shows that ${binding.windowId} is still the same window`
    : "its window is gone";
}
