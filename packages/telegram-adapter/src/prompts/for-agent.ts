import type { Bot } from "../bot.js";
import { runCommand } from "../commands/actions.js";
import type { Visit } from "../inbox/incoming.js";
import { hasEnded } from "../session-kind.js";
import { openPicker } from "../start/picker.js";

/** Something waits for an agent. Where none runs, this offers to start or restore one. */
export async function offerAgent(bot: Bot, visit: Visit): Promise<void> {
  if (!visit.session) await openPicker(bot, visit);
  else if (hasEnded(visit.session)) await runCommand(bot, visit, "restore");
}
