import { MAIN_PANE, type ActionResult } from "@ccgram/protocol";
import { readHistory } from "../conversations.js";
import type { Attempt } from "./attempt.js";
import { eraseLeftover, isLeftover } from "./leftovers.js";
import type { Stage } from "./progress.js";
import { promptGuard } from "./prompts.js";

/** How long a paste that was on its way may take to show. */
const ECHO_MS = 1000;

/**
 * Works out what became of an action that a crash cut short, from its stage, the transcript and the input box.
 * `settle` is called once that is proved; otherwise it stays unknown. Call it with the session's input lock.
 */
export async function examineInterrupted(
  attempt: Attempt,
  stage: Stage,
  settle: (outcome: ActionResult["outcome"]) => void,
): Promise<void> {
  const { tracker, services, actionId } = attempt;
  await tracker.verify();
  // Reading a prompt's record pairs it with its action.
  await readHistory(tracker, services, {});
  if (services.deliveries.isPaired(actionId)) return settle("sent");

  const pane = tracker.pane(MAIN_PANE);
  if (stage === "acting" || !pane.agent) return;
  const keyboard = attempt.asideKeyboard(pane, promptGuard(pane.agent, pane));
  const view = await keyboard.until(({ draft }) => stage === "entered" || Boolean(draft), ECHO_MS);
  const isInBox = isLeftover(view?.draft ?? null, tracker.row.memory.unentered);
  if (stage === "entered" && !isInBox) settle("sent");
  // A text that has left the box without our Enter may have been submitted at the desk.
  if (stage === "drafting" && isInBox) {
    settle("rejected");
    await eraseLeftover(keyboard, view?.draft ?? null);
  }
}
