import { MAIN_PANE, ProtocolError, type Action, type Hold } from "@ccgram/protocol";
import type { AgentProvider } from "../ports/index.js";
import type { PaneObserver } from "../tracking/pane.js";
import type { Attempt } from "./attempt.js";
import { withoutControls, type Guard } from "./keyboard.js";
import { eraseLeftover, isLeftover } from "./leftovers.js";

const DISMISS_MS = 1500;
/** After a dismissal the agent winds its turn up before it takes a prompt. */
const SETTLE_MS = 3000;
/** Without one of these, an input box looks as empty as before. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}]/u;

type Send = Extract<Action, { kind: "message.send" }>["data"];

function refusal({ reason, message }: Hold): ProtocolError {
  return new ProtocolError(reason === "request" ? "request_open" : "session_busy", message, { reason });
}

const dialogOpened = (): ProtocolError =>
  refusal({ reason: "request", message: "The agent has opened a dialog." });

/** Chat text must never answer a dialog. */
export function promptGuard(agent: AgentProvider, pane: PaneObserver): Guard {
  return (view, input, written) => {
    const { enterApproves } = agent.input;
    if (pane.foreground?.guest)
      throw refusal({ reason: "draft", message: `The agent has opened ${pane.foreground.guest}.` });
    // Left half way, the text would stand in the box and swallow the keys that answer the dialog.
    const canFinish = written && !enterApproves && Boolean(view.draft);
    if ((view.dialog?.blocking || pane.expectsDialog) && !canFinish) throw dialogOpened();
    // Looking again cannot close this race: a working agent may open a dialog between the look and the key.
    const submits =
      input.type === "key"
        ? /(^|-)Enter$/.test(input.key)
        : input.type === "text" && /[\r\n]/.test(input.text);
    if (submits && enterApproves && (view.state === "working" || pane.reading.state === "working")) {
      throw refusal({
        reason: "working",
        message: "The agent began to work before the prompt could be entered.",
      });
    }
  };
}

async function dismiss(attempt: Attempt, pane: PaneObserver): Promise<void> {
  const { tracker } = attempt;
  const identity = pane.dialog?.identity;
  const keyboard = attempt.asideKeyboard(pane, (view) => {
    if (view.dialog?.identity !== identity) throw dialogOpened();
  });
  await tracker.requests.whileHandling(MAIN_PANE, async () => {
    await keyboard.press("Escape");
    const closed = await keyboard.until(
      ({ dialog, state }) => (dialog ? dialog.identity !== identity : state !== "blocked"),
      DISMISS_MS,
    );
    if (!closed)
      throw new ProtocolError("request_open", "The dialog did not close, so the text was not typed.", {
        typed: false,
      });
    tracker.requests.close(MAIN_PANE, "dismissed");
  });
  await keyboard.until(
    (view) => Boolean(view.dialog) || (view.state !== "working" && tracker.session.hold === null),
    SETTLE_MS,
  );
  attempt.undone();
}

export async function sendPrompt(
  attempt: Attempt,
  data: Send,
  attachments: readonly (string | null)[],
): Promise<void> {
  const { tracker, services, actionId } = attempt;
  const pane = tracker.pane(MAIN_PANE);
  const request = tracker.requests.inPane(MAIN_PANE);
  const dismisses = Boolean(
    request?.blocking && (data.dismissRequest || data.dismissRequestId === request.id),
  );
  if (tracker.session.hold && !dismisses) throw refusal(tracker.session.hold);
  if (attachments.length !== (data.files?.length ?? 0) || attachments.includes(null)) {
    throw new ProtocolError("not_found", "An attached upload does not exist.");
  }
  const text = withoutControls(
    attachments.length > 0 ? `${data.text}\n\nAttached files:\n${attachments.join("\n")}` : data.text,
  );
  if (!VISIBLE.test(text)) throw new ProtocolError("invalid_request", "The message holds no text.");

  const identity = pane.foreground?.identity;
  if (dismisses) await dismiss(attempt, pane);
  const { hold, status } = tracker.session;
  if (hold) throw refusal(hold);
  const { agent } = pane;
  if (!agent || pane.foreground?.identity !== identity)
    throw new ProtocolError("binding_conflict", "The agent has changed.");

  const { memory } = tracker.row;
  const guard = promptGuard(agent, pane);
  const { draft } = tracker.view(pane);
  if (isLeftover(draft, memory.unentered)) {
    // Whatever comes of it, nothing of this prompt has been typed.
    await eraseLeftover(attempt.asideKeyboard(pane, guard), draft).finally(() => attempt.undone());
  }
  memory.unentered = text;
  services.rows.save(tracker.row);
  const prompt = { text, literal: data.literal ?? false };
  const recorded = agent.input.recordedText?.(prompt) ?? text;
  services.deliveries.expect(tracker.id, actionId, recorded, status.state !== "idle");
  const outcome = await agent.input.submit(prompt, attempt.promptKeyboard(pane, guard));
  // Whatever the screen showed, the transcript is proof.
  const proved = outcome.type === "unconfirmed" && services.deliveries.isPaired(actionId);
  // A paste that was refused for now may still show up.
  const mayLinger = outcome.type === "refused" ? outcome.retry : outcome.type === "unconfirmed" && !proved;
  if (!mayLinger) memory.unentered = undefined;
  if (!proved) attempt.conclude(outcome);
}
