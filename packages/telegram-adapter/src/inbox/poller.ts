import { setTimeout as sleep } from "node:timers/promises";
import { reasonOf } from "@ccgram/session-core/ports";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { Inbox } from "./inbox.js";

export const ALLOWED_UPDATES = ["message", "edited_message", "callback_query", "my_chat_member"] as const;
const POLL_SECONDS = 30;
const BATCH = 100;
const LONGEST_RETRY_MS = 3000;
/** After a reconnection our own earlier poll may still be open, so a short conflict means nothing. */
const CONFLICT_PATIENCE_MS = 90_000;
/** Two pollers end each other's polls in turn, with a success now and then. */
const CONFLICT_OVER_MS = 45_000;

export interface PollerState {
  /** Why the last poll failed, or null. */
  problem: string | null;
}

/** Polls until the adapter stops. Rejects, with a message for the operator, when polling cannot go on. */
export async function poll(
  { api, logger, tasks }: Pick<Bot, "api" | "logger" | "tasks">,
  inbox: Inbox,
  state: PollerState,
): Promise<void> {
  const { signal } = tasks;
  let offset: number | undefined;
  let catchingUp = true;
  let failures = 0;
  let conflict: { since: number; last: number } | null = null;

  while (!signal.aborted) {
    try {
      // A poll that does not wait shows at once that an outage is over.
      const timeout: number = catchingUp || (failures > 0 && !conflict) ? 0 : POLL_SECONDS;
      const updates = await api.call(
        "getUpdates",
        {
          offset,
          limit: BATCH,
          timeout,
          allowed_updates: ALLOWED_UPDATES,
        },
        { signal, timeoutMs: (timeout + 10) * 1000 },
      );
      inbox.receive(updates, catchingUp);
      // No lasting high-water mark: after a quiet week Telegram picks the next id at random.
      offset = updates.length > 0 ? Math.max(...updates.map((update) => update.update_id)) + 1 : undefined;
      catchingUp &&= updates.length === BATCH;
      if (state.problem) logger.info({}, "Telegram can be reached again");
      state.problem = null;
      failures = 0;
    } catch (error) {
      if (signal.aborted) return;
      if (failedWith(error, "unauthorized"))
        throw new Error("Telegram refused the bot token. Check TELEGRAM_BOT_TOKEN.");
      if (failedWith(error, "conflict")) {
        const now = performance.now();
        const since: number = conflict && now - conflict.last < CONFLICT_OVER_MS ? conflict.since : now;
        conflict = { since, last: now };
        if (now - since > CONFLICT_PATIENCE_MS) {
          throw new Error(
            "Another program is polling with this bot token. Stop it, or give ccgram a bot of its own.",
          );
        }
        if (/webhook is active/i.test(error.description))
          await api.call("deleteWebhook", {}).catch(() => false);
      }
      const problem = reasonOf(error);
      if (!state.problem) logger.warn({ problem }, "Telegram cannot be polled; trying again");
      state.problem = problem;
      const backoffMs = Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++);
      const waitMs = failedWith(error, "throttled") ? error.details.retryAfterMs : backoffMs;
      await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
  }
}
