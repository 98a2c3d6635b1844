import { MAIN_PANE, ProtocolError, type Action } from "@ccgram/protocol";
import { asProtocolError } from "../failures.js";
import { findAgent, findShell } from "../find-provider.js";
import { inFolder, typeLaunch } from "../launching/in-shell.js";
import type { TwinGuard } from "../launching/twins.js";
import type { ShellSupport } from "../ports/index.js";
import type { ActOptions } from "../sessions.js";
import { isGuest } from "../tracking/memory.js";
import { answerRequest, requestClosed } from "./answers.js";
import type { Attempt } from "./attempt.js";
import { withoutControls } from "./keyboard.js";
import { sendPrompt } from "./prompts.js";

/** Refuses, in the protocol's order, what the look that was just taken does not allow. */
export function check({ tracker }: Attempt, action: Action): void {
  const { session, problem } = tracker;
  if (action.bindingVersion !== session.bindingVersion) {
    throw new ProtocolError("binding_conflict", "The session has changed since this was sent.", session);
  }
  if (action.kind === "session.close") return;
  if (problem !== null || !tracker.main?.foreground) {
    throw new ProtocolError(
      "backend_unavailable",
      problem ?? "What runs in this terminal cannot be checked.",
    );
  }
  if ("requestId" in action.data && action.data.requestId !== undefined) {
    const { requestId } = action.data;
    if (!session.openRequests.some(({ id }) => id === requestId)) throw requestClosed();
  }
  if (session.capabilities.includes(action.kind)) return;
  if (action.kind === "message.send" && session.hold) {
    const { reason, message } = session.hold;
    throw new ProtocolError(reason === "starting" ? "session_busy" : "unsupported_action", message, {
      reason,
    });
  }
  if (action.kind === "shell.setup" && session.shell?.marked) return;
  throw new ProtocolError("unsupported_action", `This session does not offer ${action.kind} now.`);
}

function shellOf({ services }: Attempt): ShellSupport {
  const provider = findShell(services.providers);
  if (!provider) throw new ProtocolError("unsupported_action", "No shell provider is installed.");
  return provider.shell;
}

export async function perform(
  attempt: Attempt,
  action: Action,
  options: ActOptions,
  twins: TwinGuard,
): Promise<void> {
  const { tracker, services } = attempt;
  const { multiplexer } = services;
  const { memory } = tracker.row;
  switch (action.kind) {
    case "message.send":
      return sendPrompt(attempt, action.data, options.attachments ?? []);
    case "request.respond": {
      const request = tracker.requests.all.find(({ id }) => id === action.data.requestId);
      if (!request) throw requestClosed();
      return answerRequest(attempt, request, action.data);
    }
    case "run.interrupt": {
      const pane = tracker.pane(MAIN_PANE);
      const keyboard = attempt.keyboard(pane);
      return tracker.requests.whileHandling(MAIN_PANE, async () => {
        const input = pane.agent?.input;
        await keyboard.press(input?.interruptKeyFor?.(keyboard.first) ?? input?.interruptKey ?? "C-c");
        if (keyboard.first.dialog && (await keyboard.until(({ dialog }) => !dialog, 1000)))
          tracker.requests.close(MAIN_PANE, "interrupted");
      });
    }
    case "terminal.key": {
      const { keys, requestId } = action.data;
      const request = tracker.requests.all.find(({ id }) => id === requestId);
      const keyboard = attempt.keyboard(tracker.pane(request?.pane ?? action.data.pane ?? MAIN_PANE), () => {
        if (request && tracker.requests.inPane(request.pane)?.id !== request.id) throw requestClosed();
      });
      return keyboard.press(...keys);
    }
    case "terminal.paste": {
      const keyboard = attempt.keyboard(tracker.pane(action.data.pane ?? MAIN_PANE));
      const { text, raw } = action.data;
      if (!raw && withoutControls(text) === "")
        throw new ProtocolError("invalid_request", "A paste drops control characters. Send them as keys.");
      return raw ? keyboard.type(text) : keyboard.paste(text);
    }
    case "terminal.split": {
      const { command } = action.data;
      const { ref } = tracker.pane(MAIN_PANE);
      const line = inFolder(memory.cwd, withoutControls(command ?? "").trim() || null);
      return attempt.change(() => multiplexer.split?.(ref, { directory: memory.cwd, command: line }));
    }
    case "session.rename": {
      const title = withoutControls(action.data.title).replace(/\s+/g, " ").trim();
      if (title === "") throw new ProtocolError("invalid_request", "The title holds no text.");
      return attempt.change(async () => {
        if (isGuest(tracker.row)) return tracker.update(() => void (memory.title = title));
        await multiplexer.rename(memory.key, title);
        await tracker.update(() => void (memory.foundName = undefined));
      });
    }
    case "session.close": {
      const target = await multiplexer.inspect(memory.key).catch((error: unknown) => {
        throw asProtocolError(error);
      });
      if (!target || tracker.terminal.lostItsPane(target))
        throw new ProtocolError("binding_conflict", "The terminal is no longer listed.");
      const panes = tracker.terminal.shareOf(target).panes.map(({ id }) => id);
      await attempt.change(() => multiplexer.close(memory.key, panes));
      return attempt.discovery.refresh();
    }
    case "session.resume": {
      const { conversationId } = action.data;
      const provider = findAgent(services.providers, memory.agent?.provider);
      if (!provider || memory.agent?.conversation?.id !== conversationId) {
        throw new ProtocolError(
          "unsupported_action",
          "Only the conversation that last ran here can be resumed.",
        );
      }
      const command = await provider.launch({ yolo: false, from: { type: "resume", conversationId } });
      const keyboard = attempt.keyboard(tracker.pane(MAIN_PANE));
      const start = { provider: provider.name, yolo: false, directory: memory.agent.cwd, command };
      return twins.run(conversationId, () =>
        typeLaunch(tracker, keyboard, { ...start, reopens: conversationId }),
      );
    }
    case "shell.setup":
      if (tracker.shell?.marked) return;
      return attempt.conclude(await shellOf(attempt).setUp(attempt.keyboard(tracker.pane(MAIN_PANE))));
    case "shell.run": {
      const pane = tracker.pane(MAIN_PANE);
      if (!tracker.shell?.atPrompt || pane.foreground?.provider?.kind !== "shell") {
        throw new ProtocolError(
          "session_busy",
          "The shell is not at an empty prompt: a command is running, or one is half typed.",
        );
      }
      const command = withoutControls(action.data.command);
      services.deliveries.expect(tracker.id, attempt.actionId, command, true);
      return attempt.conclude(await shellOf(attempt).run(command, attempt.keyboard(pane)));
    }
  }
}
