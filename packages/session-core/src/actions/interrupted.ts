import { MAIN_PANE, type ActionResult, type History, type Message } from "@ccgram/protocol";
import { readHistory } from "../conversations.js";
import { takeBack } from "../ports/index.js";
import { predates } from "../transcripts/times.js";
import type { Attempt } from "./attempt.js";
import { eraseLeftover, isLeftover } from "./leftovers.js";
import type { Progress } from "./progress.js";
import { promptGuard } from "./prompts.js";

/** How long a paste that was on its way may take to show. */
const ECHO_MS = 1000;

/**
 * Works out what became of an action that a crash cut short, from its stage, the transcript and the input box.
 * `settle` is called once that is proved; otherwise it stays unknown. Call it with the session's input lock.
 */
export async function examineInterrupted(
  attempt: Attempt,
  { stage, atMs }: Progress,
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
  const { unentered } = tracker.row.memory;
  const draft = view?.draft ?? null;
  const isInBox = isLeftover(draft, unentered);
  if (stage === "entered") return isInBox ? undefined : settle("sent");
  if (isInBox) {
    settle("rejected");
    return eraseLeftover(keyboard, draft);
  }

  // The paste never arrived, unless someone at the desk has submitted it. A command or a queue would hide that.
  const now = await keyboard.look();
  if (!unentered || /^\s*[/!]/.test(unentered) || now.draft !== "" || now.state !== "idle") return;
  if (!hasNoPromptSince(await readHistory(tracker, services, {}), atMs)) return;
  await takeBack(keyboard, unentered);
  settle("rejected");
}

function hasNoPromptSince({ messages }: History, sinceMs: number): boolean {
  const isEarlier = (message: Message): boolean => predates(message, sinceMs);
  return (
    messages.some(isEarlier) && messages.every((message) => message.role !== "user" || isEarlier(message))
  );
}
