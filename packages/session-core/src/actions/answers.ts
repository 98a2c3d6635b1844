import { ProtocolError, type Action, type Request } from "@ccgram/protocol";
import type { Answer } from "../ports/index.js";
import type { Attempt } from "./attempt.js";
import { withoutControls } from "./keyboard.js";

type Response = Extract<Action, { kind: "request.respond" }>["data"];

export function requestClosed(): ProtocolError {
  return new ProtocolError("request_closed", "This request was already answered, or has been replaced.");
}

function answerTo(request: Request, { optionId, optionIds, answer, text }: Response): Answer {
  const notOffered = (what: string): ProtocolError =>
    new ProtocolError("unsupported_action", `This request does not offer ${what}.`);
  if (text !== undefined) {
    if (!request.freeText) throw notOffered("a free-text answer");
    return { type: "text", text: withoutControls(text) };
  }
  const chosen = [...new Set(optionIds ?? [optionId])].map((id) =>
    request.options.find((option) => (answer === undefined ? option.id === id : option.label === answer)),
  );
  if (!request.multiSelect && chosen.length !== 1) throw notOffered("several choices at once");
  const labels = chosen.map((option) => {
    // A choice is found by its label, so two that read alike cannot be told apart.
    if (!option || request.options.filter(({ label }) => label === option.label).length > 1)
      throw notOffered("that choice");
    return option.label;
  });
  return { type: "options", labels };
}

export async function answerRequest(attempt: Attempt, request: Request, response: Response): Promise<void> {
  const { tracker } = attempt;
  const answer = answerTo(request, response);
  const pane = tracker.pane(request.pane);
  const { agent, dialog, asks } = pane;
  if (!agent || !dialog) throw requestClosed();
  const keyboard = attempt.keyboard(pane, (view, _input, written) => {
    const call = view.dialog?.tool?.toolCallId;
    const anotherCall = Boolean(call && dialog.tool?.toolCallId && call !== dialog.tool.toolCallId);
    const anotherHook = asks !== null && pane.asks !== null && pane.asks !== asks;
    // A key that is pressed again because it seemed lost must not answer the next dialog.
    const nextDialog = Boolean(view.dialog) && (anotherCall || anotherHook);
    if (nextDialog || (!written && view.dialog?.identity !== dialog.identity)) throw requestClosed();
  });
  await tracker.requests.whileHandling(request.pane, async () => {
    attempt.conclude(await agent.input.answer(dialog, answer, keyboard));
    pane.dialogs.noteAnswered(dialog);
    tracker.requests.close(request.pane, "answered");
  });
}
